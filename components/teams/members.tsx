'use client';

import { useRouter } from 'next/navigation';
import { useState } from 'react';
import { ForOwners } from '@/components/access/role';
import { MessageBox } from '@/components/run/message-box';
import { Button } from '@/components/ui/button';
import { Gist } from '@/components/ui/folded-text';
import { formatModel } from '@/components/ui/format';
import { Panel, Section } from '@/components/ui/page';
import { matches, SearchInput } from '@/components/ui/search-input';
import { Status } from '@/components/ui/status';
import { formatUsd } from '@/lib/core/money';
import type { TeamView } from '@/lib/owner/views';

const MAX_SHOWN = 50;

interface LastRun {
  runId: string;
  runHasEnded: boolean;
}

function Member({ member, ...lastRun }: LastRun & { member: TeamView['members'][number] }) {
  const router = useRouter();
  const { handle, manager, role, model, status, spentUsd, lastReport } = member;
  return (
    <li
      aria-label={`@${handle}`}
      className="grid gap-x-6 gap-y-2 px-4 py-3 md:grid-cols-[15rem_minmax(0,1fr)]"
    >
      <div className="min-w-0">
        <p className="flex items-center gap-3">
          <span className="truncate font-medium">@{handle}</span>{' '}
          <span className="flex text-muted text-xs">
            <Status status={status} />
          </span>
        </p>
        <p className="text-muted text-xs leading-5">
          {role}
          {manager && ` under @${manager}`} · {formatModel(model)}
          <br />
          <span className="text-ink">{formatUsd(spentUsd)}</span> over its life
        </p>
      </div>
      <div className="flex min-w-0 flex-col gap-2">
        {lastReport ? <Gist text={lastReport} length={200} /> : <p className="text-muted">No report yet.</p>}
        <ForOwners>
          <MessageBox {...lastRun} handle={handle} onSent={(run) => router.push(`/runs/${run.id}`)} />
        </ForOwners>
      </div>
    </li>
  );
}

export function Members({ members, ...lastRun }: LastRun & Pick<TeamView, 'members'>) {
  const [query, setQuery] = useState('');
  const [limit, setLimit] = useState(MAX_SHOWN);
  const found = members.filter(({ handle, role, lastReport }) =>
    matches(query, handle, role, lastReport ?? ''),
  );
  return (
    <Section
      title="Members"
      description="Each keeps its conversation, and costs nothing while idle."
      actions={
        <SearchInput label="Find a member" value={query} onChange={(event) => setQuery(event.target.value)} />
      }
    >
      <Panel>
        <ul className="divide-y">
          {found.slice(0, limit).map((member) => (
            <Member key={member.handle} member={member} {...lastRun} />
          ))}
        </ul>
        {found.length === 0 && (
          <p className="px-4 py-6 text-center text-muted">
            {query ? 'No member matches.' : 'Nobody joins until a plan is approved.'}
          </p>
        )}
      </Panel>
      {found.length > limit && (
        <Button className="self-center" onClick={() => setLimit(limit + MAX_SHOWN)}>
          Show more ({found.length - limit})
        </Button>
      )}
    </Section>
  );
}
