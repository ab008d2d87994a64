import Link from 'next/link';
import { type QueryProps, queryOf, toPosition } from '@/app/query';
import { OwnersOnly } from '@/components/access/owners-only';
import { Badge } from '@/components/ui/badge';
import { LinkButton } from '@/components/ui/link-button';
import { EmptyState, List, Page } from '@/components/ui/page';
import { Time } from '@/components/ui/time';
import type { AuditView } from '@/lib/owner/access/audit';
import { describeDecision, describeDetails } from '@/lib/owner/access/wording';
import { requireActor, requireOwner } from '@/lib/server/session';

export const metadata = { title: 'Audit log' };

const PAGE_SIZE = 100;

function Entry({ entry }: { entry: AuditView }) {
  const { who, via, outcome, runId } = entry;
  return (
    <li className="grid gap-x-4 gap-y-0.5 px-4 py-2.5 sm:grid-cols-[8rem_11rem_1fr]">
      <p className="text-muted max-sm:text-xs">
        <Time at={entry.at} />
      </p>
      <p className="wrap-anywhere">
        <span className="font-medium">{who}</span> <span className="text-muted text-xs sm:block">{via}</span>
      </p>
      <div className="wrap-anywhere min-w-0">
        <p className="first-letter:uppercase">
          {describeDecision(entry)} {outcome !== 'done' && <Badge tone="warn">{outcome}</Badge>}
        </p>
        <p className="text-muted text-xs">
          {runId && (
            <Link href={`/runs/${encodeURIComponent(runId)}`} prefetch={false} className="link mr-2">
              {runId}
            </Link>
          )}
          {describeDetails(entry)}
        </p>
      </div>
    </li>
  );
}

export default async function AuditPage(props: QueryProps) {
  if ((await requireActor()).role !== 'owner') return <OwnersOnly title="Audit log" />;
  const before = toPosition((await queryOf(props)).before);
  const entries = await (await requireOwner()).audit({
    limit: PAGE_SIZE,
    before,
  });
  return (
    <Page
      title="Audit log"
      description="Who decided what, newest first. Free text is left out, since it may hold a key."
    >
      {entries.length === 0 ? (
        <EmptyState title="No entries">Approve a card or change a setting, and it is listed here.</EmptyState>
      ) : (
        <List aria-label="Decisions">
          {entries.map((entry) => (
            <Entry key={entry.seq} entry={entry} />
          ))}
        </List>
      )}
      {entries.length === PAGE_SIZE && (
        <LinkButton href={`/audit?before=${entries.at(-1)?.seq}`} className="self-center">
          Older entries
        </LinkButton>
      )}
    </Page>
  );
}
