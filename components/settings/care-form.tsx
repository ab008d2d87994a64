'use client';

import { useState } from 'react';
import { setCareValues } from '@/app/actions';
import { Field, Input } from '@/components/ui/field';
import { Form, FormError, SubmitButton } from '@/components/ui/form';
import { textOf } from '@/components/ui/form-data';
import { CARES, type Care } from '@/lib/core/words';
import type { SettingsView } from '@/lib/owner/views';

function save(data: FormData) {
  const values = Object.fromEntries(CARES.map((care) => [care, textOf(data, care)]));
  return setCareValues(values as Record<Care, string>);
}

export function CareForm({ careValues }: Pick<SettingsView, 'careValues'>) {
  const [saved, setSaved] = useState(false);
  return (
    <Form
      action={save}
      onDone={() => setSaved(true)}
      onChange={() => setSaved(false)}
      className="flex flex-col gap-2"
    >
      <div className="flex flex-wrap items-end gap-3">
        {CARES.map((care) => (
          <Field key={care} label={`${care} ($)`} className="w-24 capitalize">
            <Input name={care} inputMode="decimal" defaultValue={careValues[care]} />
          </Field>
        ))}
        <SubmitButton variant="secondary">Save values</SubmitButton>
        <span role="status" className="text-good leading-8">
          {saved && 'Saved'}
        </span>
      </div>
      <FormError />
    </Form>
  );
}
