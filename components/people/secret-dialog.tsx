'use client';

import { useRouter } from 'next/navigation';
import { useState } from 'react';
import { Button } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { Field, Input } from '@/components/ui/field';
import { DialogForm, type DialogFormProps, type FormDialogProps } from '@/components/ui/form-dialog';

interface Secret {
  label: string;
  text: string;
  hint: string;
}

type Steps<Value> = Omit<DialogFormProps<Value>, 'onDone'> & { secretOf: (value: Value) => Secret };

function FormThenSecret<Value>({ secretOf, ...form }: Steps<Value>) {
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
        <Button variant="primary" onClick={form.onCancel} className="self-end">
          Done
        </Button>
      </div>
    );
  }
  return <DialogForm {...form} onDone={show} />;
}

type SecretDialogProps<Value> = Omit<FormDialogProps<Value>, 'onDone'> & Pick<Steps<Value>, 'secretOf'>;

/** A form whose result is a link or a token, which is shown until the dialog closes and never again. */
export function SecretDialog<Value>({ trigger, title, description, ...steps }: SecretDialogProps<Value>) {
  return (
    <Dialog trigger={trigger} title={title} description={description}>
      {(close) => <FormThenSecret {...steps} onCancel={close} />}
    </Dialog>
  );
}
