'use client';

import { useRouter } from 'next/navigation';
import { setSearch } from '@/app/actions';
import { ForOwners } from '@/components/access/role';
import { Field, Input } from '@/components/ui/field';
import { Form, FormError, SubmitButton } from '@/components/ui/form';
import { textOf } from '@/components/ui/form-data';
import { Panel, Section } from '@/components/ui/page';
import { RemoveDialog } from '@/components/ui/remove-dialog';
import { formatUsd } from '@/lib/core/money';
import type { SettingsView } from '@/lib/owner/views';

const save = (data: FormData) =>
  setSearch({
    search: { url: textOf(data, 'url').trim(), apiKey: textOf(data, 'key'), priceUsd: textOf(data, 'price') },
  });

export function SearchService({ search }: Pick<SettingsView, 'search'>) {
  const router = useRouter();
  return (
    <Section
      title="Web search"
      description="A SearXNG service that agents may search through. Each search is charged to its run."
      actions={
        search && (
          <RemoveDialog
            name="the search service"
            consequence="Agents can no longer search."
            action={() => setSearch({ search: null })}
          />
        )
      }
    >
      <Panel className="flex flex-col gap-3 p-4">
        <p role="status" className="wrap-anywhere">
          {search
            ? `Agents search through ${search.url}, at ${formatUsd(search.priceUsd)} a search.`
            : 'None is set, so agents cannot search.'}
        </p>
        <ForOwners>
          <Form
            key={search?.url}
            action={save}
            onDone={(_, form) => {
              form.reset();
              router.refresh();
            }}
            className="flex flex-col gap-2"
          >
            <div className="flex flex-wrap items-end gap-3">
              <Field label="Search address" className="grow basis-64">
                <Input
                  name="url"
                  inputMode="url"
                  placeholder="https://search.example.com"
                  defaultValue={search?.url}
                />
              </Field>
              <Field label="Its key" className="w-40">
                <Input
                  name="key"
                  type="password"
                  placeholder={search?.hasKey ? 'Saved' : 'If it needs one'}
                />
              </Field>
              <Field label="A search ($)" className="w-24">
                <Input name="price" inputMode="decimal" defaultValue={search?.priceUsd ?? 0} />
              </Field>
              <SubmitButton variant="secondary">Save service</SubmitButton>
            </div>
            <FormError />
          </Form>
        </ForOwners>
      </Panel>
    </Section>
  );
}
