'use client';

import { removeModel } from '@/app/actions';
import { Section } from '@/components/ui/page';
import { RemoveDialog } from '@/components/ui/remove-dialog';
import { Table, Td, Th } from '@/components/ui/table';
import type { SettingsView } from '@/lib/owner/views';
import { ModelDialog, PRICE_COLUMNS } from './model-dialog';

// Never rounded to cents: the owner checks these against a price list.
const asPrice = new Intl.NumberFormat('en-US', {
  style: 'currency',
  currency: 'USD',
  maximumFractionDigits: 6,
});

const lookOf = (price: string) => (price.startsWith('cache') ? 'max-md:hidden' : undefined);

export function Catalog({ catalog }: Pick<SettingsView, 'catalog'>) {
  return (
    <Section
      title="Catalog"
      description="Dollars per million tokens. A model without a price does not run."
      actions={<ModelDialog />}
    >
      <Table aria-label="Catalog">
        <thead>
          <tr>
            <Th>Model</Th>
            {PRICE_COLUMNS.map(([name, label]) => (
              <Th key={name} numeric className={lookOf(name)}>
                {label}
              </Th>
            ))}
            <Th numeric className="max-md:hidden">
              Checked
            </Th>
            <Th>
              <span className="sr-only">Actions</span>
            </Th>
          </tr>
        </thead>
        <tbody>
          {catalog.map((model) => (
            <tr key={model.id}>
              <Td className="wrap-anywhere">
                <p className="font-medium">{model.label}</p>
                <p className="font-mono text-muted text-xs max-sm:hidden">{model.id}</p>
                {model.baseUrl && (
                  <p className="text-muted text-xs">
                    {model.baseUrl} · {model.hasOwnKey ? 'own key' : 'no key'}
                  </p>
                )}
              </Td>
              {PRICE_COLUMNS.map(([name]) => (
                <Td key={name} numeric className={lookOf(name)}>
                  {asPrice.format(model.prices[name])}
                </Td>
              ))}
              <Td numeric className="text-muted max-md:hidden">
                {model.checkedOn}
              </Td>
              <Td numeric className="w-0">
                <ModelDialog model={model} />
                <RemoveDialog
                  name={model.label}
                  consequence="The planner stops choosing it, and no agent can run on it until it is added again."
                  action={() => removeModel({ id: model.id })}
                />
              </Td>
            </tr>
          ))}
        </tbody>
      </Table>
    </Section>
  );
}
