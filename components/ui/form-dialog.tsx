'use client';

import { useRouter } from 'next/navigation';
import type { ReactNode } from 'react';
import { ForOwners } from '@/components/access/role';
import { Button } from './button';
import { Dialog } from './dialog';
import { Form, FormError, SubmitButton } from './form';
import type { ActionResult } from './use-action';

export interface DialogFormProps<Value> {
  submitLabel: string;
  destructive?: boolean;
  action: (data: FormData) => Promise<ActionResult<Value>>;
  onDone: (value: Value) => void;
  onCancel: () => void;
  /** The fields. With none, this is a confirmation. */
  children?: ReactNode;
}

export function DialogForm<Value>(props: DialogFormProps<Value>) {
  const { submitLabel, destructive, action, onDone, onCancel, children } = props;
  return (
    <Form action={action} onDone={onDone} className="flex flex-col gap-4">
      {children}
      <FormError />
      <div className="flex justify-end gap-2">
        <Button onClick={onCancel}>Cancel</Button>
        <SubmitButton variant={destructive ? 'danger' : 'primary'}>{submitLabel}</SubmitButton>
      </div>
    </Form>
  );
}

export interface FormDialogProps<Value> extends Omit<DialogFormProps<Value>, 'onDone' | 'onCancel'> {
  trigger: ReactNode;
  title: string;
  description: string;
  /** Left out, the page is refreshed. */
  onDone?: (value: Value) => void;
}

/** Each of these changes something, so a viewer is shown none. */
export function FormDialog<Value>({ trigger, title, description, onDone, ...form }: FormDialogProps<Value>) {
  const router = useRouter();
  return (
    <ForOwners>
      <Dialog trigger={trigger} title={title} description={description}>
        {(close) => (
          <DialogForm
            {...form}
            onCancel={close}
            onDone={(value) => {
              close();
              if (onDone) onDone(value);
              else router.refresh();
            }}
          />
        )}
      </Dialog>
    </ForOwners>
  );
}
