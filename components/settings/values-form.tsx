import { type ComponentProps, useState } from 'react';
import { Form, FormError, SubmitButton } from '@/components/ui/form';

type ValuesFormProps = Pick<ComponentProps<typeof Form>, 'action' | 'aria-label' | 'children'> & {
  submitLabel: string;
};

/** A row of settings that are saved together. It says "Saved" until one is changed again. */
export function ValuesForm({ submitLabel, children, ...form }: ValuesFormProps) {
  const [saved, setSaved] = useState(false);
  return (
    <Form
      {...form}
      onDone={() => setSaved(true)}
      onChange={() => setSaved(false)}
      className="flex flex-col gap-2"
    >
      <div className="flex flex-wrap items-end gap-3">
        {children}
        <SubmitButton variant="secondary">{submitLabel}</SubmitButton>
        <span role="status" className="text-good leading-8">
          {saved && 'Saved'}
        </span>
      </div>
      <FormError />
    </Form>
  );
}
