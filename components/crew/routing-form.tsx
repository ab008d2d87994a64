'use client';

import { useState } from 'react';
import { setCrewRouting } from '@/app/(dashboard)/settings/actions';
import { Field, Select } from '@/components/ui/field';
import { Form, FormError, SubmitButton } from '@/components/ui/form';
import { textOf } from '@/components/ui/form-data';
import type { Results } from '@/lib/owner/api';
import type { SettingsView } from '@/lib/owner/views';

interface Props extends Pick<SettingsView, 'catalog'> {
  routes: Results['crewRouting'];
}

export function RoutingForm({ routes, catalog }: Props) {
  const [saved, setSaved] = useState(false);
  return (
    <Form
      aria-label="Crew routing"
      action={(data) =>
        setCrewRouting(Object.fromEntries(routes.map(({ role }) => [role, textOf(data, role)])))
      }
      onDone={() => setSaved(true)}
      onChange={() => setSaved(false)}
      className="flex flex-col gap-2"
    >
      <div className="flex flex-wrap items-end gap-3">
        {routes.map(({ role, label, model }) => (
          <Field key={role} label={label} className="w-32">
            <Select name={role} defaultValue={model}>
              {!catalog.some(({ id }) => id === model) && <option value={model}>Missing: {model}</option>}
              {catalog.map(({ id, label }) => (
                <option key={id} value={id}>
                  {label}
                </option>
              ))}
            </Select>
          </Field>
        ))}
        <SubmitButton variant="secondary">Save routing</SubmitButton>
        <span role="status" className="text-good leading-8">
          {saved && 'Saved'}
        </span>
      </div>
      <FormError />
    </Form>
  );
}
