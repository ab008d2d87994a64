'use client';

import { useRouter } from 'next/navigation';
import { findTasks } from '@/app/actions';
import { ForOwners } from '@/components/access/role';
import { Field, Input } from '@/components/ui/field';
import { Form, FormError, SubmitButton } from '@/components/ui/form';
import { optionalTextOf } from '@/components/ui/form-data';
import { Panel } from '@/components/ui/page';
import type { CalibrationView } from '@/lib/owner/calibration-view';
import { SearchProgress } from './search-progress';

type Search = NonNullable<CalibrationView['search']>;

function SearchForm({ repo, search }: { repo: string; search: Search | null }) {
  const router = useRouter();
  const find = (data: FormData) => {
    const [referee, setup, commits] = ['referee', 'setup', 'commits'].map((name) =>
      optionalTextOf(data, name),
    );
    return findTasks({ repo, referee, setup, commits });
  };
  return (
    <Form action={find} onDone={() => router.refresh()} className="flex flex-col gap-3">
      <div className="grid items-end gap-3 sm:grid-cols-[1fr_1fr_7rem_auto]">
        <Field label="Test command">
          <Input
            name="referee"
            defaultValue={search?.referee}
            placeholder="The project’s"
            className="font-mono"
          />
        </Field>
        <Field label="Set-up command">
          <Input
            name="setup"
            defaultValue={search?.setup ?? ''}
            placeholder="The project’s"
            className="font-mono"
          />
        </Field>
        <Field label="Newest commits">
          <Input name="commits" inputMode="numeric" placeholder="200" />
        </Field>
        <SubmitButton variant={search ? 'secondary' : 'primary'}>
          {search ? 'Search again' : 'Find tasks'}
        </SubmitButton>
      </div>
      <FormError />
    </Form>
  );
}

export function SearchPanel({ repo, search }: { repo: string; search: Search | null }) {
  return (
    <Panel className="flex flex-col gap-3 p-4">
      {search && <p role="status">{search.summary}</p>}

      {search?.pending ? (
        <SearchProgress repo={repo} {...search} />
      ) : (
        <ForOwners
          otherwise={!search && <p className="text-muted">No owner has searched this history yet.</p>}
        >
          <SearchForm repo={repo} search={search} />
        </ForOwners>
      )}
    </Panel>
  );
}
