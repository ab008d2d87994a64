'use client';

import type { ReactNode } from 'react';
import { Button } from './button';
import { Dialog } from './dialog';
import { Form, FormError, SubmitButton } from './form';
import type { ActionResult } from './use-action';

interface FormDialogProps<Value> {
  trigger: ReactNode;
  title: string;
  description: string;
  submitLabel: string;
  destructive?: boolean;
  action: (data: FormData) => Promise<ActionResult<Value>>;
  onDone: (value: Value) => void;
  /** The fields. With none, this is a confirmation. */
  children?: ReactNode;
}

export function FormDialog<Value>(props: FormDialogProps<Value>) {
  const { submitLabel, destructive, action, onDone, children, ...dialog } = props;
  return (
    <Dialog {...dialog}>
      {(close) => (
        <Form
          action={action}
          onDone={(value) => {
            close();
            onDone(value);
          }}
          className="flex flex-col gap-4"
        >
          {children}
          <FormError />
          <div className="flex justify-end gap-2">
            <Button onClick={close}>Cancel</Button>
            <SubmitButton variant={destructive ? 'danger' : 'primary'}>{submitLabel}</SubmitButton>
          </div>
        </Form>
      )}
    </Dialog>
  );
}
