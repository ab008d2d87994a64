'use client';

import { setCareValues } from '@/app/actions';
import { useIsOwner } from '@/components/access/role';
import { Facts } from '@/components/ui/facts';
import { Field, Input } from '@/components/ui/field';
import { textOf } from '@/components/ui/form-data';
import { formatUsd } from '@/lib/core/money';
import { CARES, type Care } from '@/lib/core/words';
import type { SettingsView } from '@/lib/owner/views';
import { ValuesForm } from './values-form';

function save(data: FormData) {
  const values = Object.fromEntries(CARES.map((care) => [care, textOf(data, care)]));
  return setCareValues(values as Record<Care, string>);
}

export function CareForm({ careValues }: Pick<SettingsView, 'careValues'>) {
  const isOwner = useIsOwner();
  if (!isOwner)
    return <Facts facts={Object.fromEntries(CARES.map((care) => [care, formatUsd(careValues[care])]))} />;
  return (
    <ValuesForm action={save} submitLabel="Save values">
      {CARES.map((care) => (
        <Field key={care} label={`${care} ($)`} className="w-24 capitalize">
          <Input name={care} inputMode="decimal" defaultValue={careValues[care]} />
        </Field>
      ))}
    </ValuesForm>
  );
}
