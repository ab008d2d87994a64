'use client';

import { type ComponentProps, createContext, use } from 'react';
import { Button, type ButtonProps } from './button';
import { ErrorMessage } from './callout';
import { type ActionResult, useAction } from './use-action';

const FormState = createContext<{ pending: boolean; error: string | null }>({ pending: false, error: null });

interface FormProps<Value> extends Omit<ComponentProps<'form'>, 'action' | 'onSubmit'> {
  action: (data: FormData) => Promise<ActionResult<Value>>;
  onDone?: (value: Value, form: HTMLFormElement) => void;
}

/** Unlike `<form action>`, which React resets on every submit, this keeps what was typed. */
export function Form<Value>({ action, onDone, ...props }: FormProps<Value>) {
  const { run, pending, error } = useAction();
  return (
    <FormState value={{ pending, error }}>
      <form
        method="post"
        noValidate
        onSubmit={(event) => {
          event.preventDefault();
          if (pending) return;
          const form = event.currentTarget;
          const data = new FormData(form, event.nativeEvent.submitter);
          run(
            () => action(data),
            (value) => onDone?.(value, form),
          );
        }}
        {...props}
      />
    </FormState>
  );
}

export function SubmitButton(props: ButtonProps) {
  return <Button type="submit" variant="primary" pending={use(FormState).pending} {...props} />;
}

export const useFormError = () => use(FormState).error;

/** `shown` is an error that is on the screen already. */
export function FormError({ shown }: { shown?: string | null }) {
  const error = useFormError();
  return <ErrorMessage>{error !== shown && error}</ErrorMessage>;
}
