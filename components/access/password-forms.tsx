'use client';

import { signIn } from 'next-auth/react';
import { choosePassword } from '@/app/(entrance)/welcome/actions';
import { Field, Input } from '@/components/ui/field';
import { Form, FormError, SubmitButton } from '@/components/ui/form';
import { textOf } from '@/components/ui/form-data';
import type { ActionResult } from '@/components/ui/use-action';

async function signInWith(password: string): Promise<ActionResult<null>> {
  const response = await signIn('password', { password, redirect: false });
  if (response?.ok) return { ok: true, value: null };
  const error = response?.error ?? 'CredentialsSignin';
  return { ok: false, error: error === 'CredentialsSignin' ? 'That is not the password. Try again.' : error };
}

const enter = () => location.replace('/');

export function SignInForm() {
  return (
    <Form
      action={(data) => signInWith(textOf(data, 'password'))}
      onDone={enter}
      className="mt-2 flex flex-col gap-4"
    >
      <Field label="Password">
        <Input name="password" type="password" autoComplete="current-password" autoFocus />
      </Field>
      <FormError />
      <SubmitButton>Sign in</SubmitButton>
    </Form>
  );
}

export function ChoosePasswordForm({ token }: { token: string }) {
  async function choose(data: FormData): Promise<ActionResult<null>> {
    const password = textOf(data, 'password');
    if (password !== textOf(data, 'again')) {
      return { ok: false, error: 'The two passwords differ. Type the same one twice.' };
    }
    const result = await choosePassword({ token, password });
    return result.ok ? signInWith(password) : result;
  }

  return (
    <Form action={choose} onDone={enter} className="mt-2 flex flex-col gap-4">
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
