'use client';

import { setCrewRouting } from '@/app/actions';
import { useIsOwner } from '@/components/access/role';
import { Facts } from '@/components/ui/facts';
import { Field, Select } from '@/components/ui/field';
import { textOf } from '@/components/ui/form-data';
import { formatModel } from '@/components/ui/format';
import type { Results } from '@/lib/owner/api';
import type { SettingsView } from '@/lib/owner/views';
import { ValuesForm } from './values-form';

interface Props extends Pick<SettingsView, 'catalog'> {
  routes: Results['crewRouting'];
}

export function RoutingForm({ routes, catalog }: Props) {
  const isOwner = useIsOwner();
  if (!isOwner)
    return (
      <Facts facts={Object.fromEntries(routes.map(({ label, model }) => [label, formatModel(model)]))} />
    );
  return (
    <ValuesForm
      aria-label="Crew routing"
      action={(data) =>
        setCrewRouting(Object.fromEntries(routes.map(({ role }) => [role, textOf(data, role)])))
      }
      submitLabel="Save routing"
    >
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
    </ValuesForm>
  );
}
