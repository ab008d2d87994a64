'use client';

import { signIn } from 'next-auth/react';
import { Field, Input } from '@/components/ui/field';
import { Form, FormError, SubmitButton } from '@/components/ui/form';
import { textOf } from '@/components/ui/form-data';
import type { ActionResult } from '@/components/ui/use-action';

async function signInBy(
  way: 'password' | 'link',
  fields: Record<string, string>,
): Promise<ActionResult<null>> {
  const response = await signIn(way, { ...fields, redirect: false });
  if (response?.ok) return { ok: true, value: null };
  const error = response?.error ?? 'CredentialsSignin';
  const wrong = `That is not the password${fields.name ? ' for that name' : ''}. Try again.`;
  return { ok: false, error: error === 'CredentialsSignin' ? wrong : error };
}

const enter = () => location.replace('/');

export function SignInForm({ asksName }: { asksName: boolean }) {
  return (
    <Form
      action={(data) =>
        signInBy('password', { name: textOf(data, 'name'), password: textOf(data, 'password') })
      }
      onDone={enter}
      className="mt-2 flex flex-col gap-4"
    >
      {asksName && (
        <Field label="Name" hint="The first owner can leave this empty.">
          <Input name="name" autoComplete="username" autoCapitalize="none" autoFocus />
        </Field>
      )}
      <Field label="Password">
        <Input name="password" type="password" autoComplete="current-password" autoFocus={!asksName} />
      </Field>
      <FormError />
      <SubmitButton>Sign in</SubmitButton>
    </Form>
  );
}

export function ChoosePasswordForm({ token, name }: { token: string; name: string }) {
  async function choose(data: FormData): Promise<ActionResult<null>> {
    const password = textOf(data, 'password');
    if (password !== textOf(data, 'again')) {
      return { ok: false, error: 'The two passwords differ. Type the same one twice.' };
    }
    return signInBy('link', { token, password });
  }

  return (
    <Form action={choose} onDone={enter} className="mt-2 flex flex-col gap-4">
      {/* So that a password manager saves the name too. */}
      <input hidden readOnly autoComplete="username" value={name} />
      <Field label="Password">
        <Input name="password" type="password" autoComplete="new-password" autoFocus />
      </Field>
      <Field label="Password again">
        <Input name="again" type="password" autoComplete="new-password" />
      </Field>
      <FormError />
      <SubmitButton>Set password and sign in</SubmitButton>
    </Form>
  );
}
