'use client';

import { useRouter } from 'next/navigation';
import { type ReactNode, useState } from 'react';
import { Button } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { Field, Input } from '@/components/ui/field';
import { Form, FormError, SubmitButton } from '@/components/ui/form';
import type { ActionResult } from '@/components/ui/use-action';

interface Secret {
  label: string;
  text: string;
  hint: string;
}

interface Steps<Value> {
  submitLabel: string;
  action: (data: FormData) => Promise<ActionResult<Value>>;
  secretOf: (value: Value) => Secret;
  children?: ReactNode;
}

function FormThenSecret<Value>({
  submitLabel,
  action,
  secretOf,
  children,
  close,
}: Steps<Value> & { close(): void }) {
  const router = useRouter();
  const [secret, setSecret] = useState<Secret>();
  const show = (value: Value) => {
    setSecret(secretOf(value));
    router.refresh();
  };

  if (secret) {
    return (
      <div className="flex flex-col gap-4">
        <Field label={secret.label} hint={secret.hint}>
          <Input
            readOnly
            autoFocus
            value={secret.text}
            onFocus={({ target }) => target.select()}
            className="font-mono"
          />
        </Field>
        <Button variant="primary" onClick={close} className="self-end">
          Done
        </Button>
      </div>
    );
  }
  return (
    <Form action={action} onDone={show} className="flex flex-col gap-4">
      {children}
      <FormError />
      <div className="flex justify-end gap-2">
        <Button onClick={close}>Cancel</Button>
        <SubmitButton>{submitLabel}</SubmitButton>
      </div>
    </Form>
  );
}

/** A form whose result is a link or a token, which is shown until the dialog closes and never again. */
export function SecretDialog<Value>(
  props: Steps<Value> & { trigger: ReactNode; title: string; description: string },
) {
  const { trigger, title, description, ...steps } = props;
  return (
    <Dialog trigger={trigger} title={title} description={description}>
      {(close) => <FormThenSecret {...steps} close={close} />}
    </Dialog>
  );
}
