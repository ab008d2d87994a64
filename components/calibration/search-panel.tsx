'use client';

import { useRouter } from 'next/navigation';
import { useEffect } from 'react';
import { findTasks, followSearch, stopSearch } from '@/app/actions';
import { ForOwners } from '@/components/access/role';
import { Field, Input } from '@/components/ui/field';
import { Form, FormError, SubmitButton } from '@/components/ui/form';
import { optionalTextOf } from '@/components/ui/form-data';
import { Panel } from '@/components/ui/page';
import { settle } from '@/components/ui/use-action';
import type { CalibrationView } from '@/lib/owner/calibration-view';

type Search = NonNullable<CalibrationView['search']>;

const LOOK_AGAIN_MS = 2000;

function SearchProgress({ repo, search: { checked, pending } }: { repo: string; search: Search }) {
  const router = useRouter();
  useEffect(() => {
    let isShown = true;
    // One look at a time: on a busy machine, looks on a timer would queue up and hold back every refresh.
    async function look() {
      const seen = await settle(followSearch({ repo }));
      if (!isShown) return;
      if (seen.ok && seen.value.search?.pending !== pending) router.refresh();
      else timer = setTimeout(look, LOOK_AGAIN_MS);
    }
    let timer = setTimeout(look, LOOK_AGAIN_MS);
    return () => {
      isShown = false;
      clearTimeout(timer);
    };
  }, [repo, pending, router]);

  return (
    <Form
      action={() => stopSearch({ repo })}
      onDone={() => router.refresh()}
      className="flex flex-wrap items-center gap-3"
    >
      <progress
        aria-label="Commits checked"
        value={checked}
        max={checked + pending}
        className="h-1.5 flex-1 overflow-hidden rounded-full bg-line [&::-moz-progress-bar]:bg-accent [&::-webkit-progress-bar]:bg-line [&::-webkit-progress-value]:bg-accent"
      />
      <SubmitButton variant="secondary">Stop</SubmitButton>
      <FormError />
    </Form>
  );
}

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
      <ForOwners otherwise={!search && <p className="text-muted">No owner has searched this history yet.</p>}>
        {search?.pending ? (
          <SearchProgress repo={repo} search={search} />
        ) : (
          <SearchForm repo={repo} search={search} />
        )}
      </ForOwners>
    </Panel>
  );
}
