import { Plus } from 'lucide-react';
import Link from 'next/link';
import { FirstSteps } from '@/components/home/first-steps';
import { Glance } from '@/components/home/glance';
import { Inbox } from '@/components/home/inbox';
import { RunsTable } from '@/components/home/runs-table';
import { SandboxWarning } from '@/components/settings/sandbox-warning';
import { RefreshOnChange } from '@/components/shell/refresh-on-change';
import { buttonStyle } from '@/components/ui/button-style';
import { Page } from '@/components/ui/page';
import { oneLine } from '@/lib/core/text';
import { requireOwner } from '@/lib/server/session';

export const metadata = { title: 'Runs' };

const PAGE_SIZE = 50;
const MAX_RUNS_WITH_CARDS = 1000;

export default async function HomePage({ searchParams }: { searchParams: Promise<{ before?: string }> }) {
  const owner = await requireOwner();
  const { before } = await searchParams;
  const [runs, live, cards, spend, projects, settings] = await Promise.all([
    owner.runs({ limit: PAGE_SIZE, before }),
    owner.liveRuns({}),
    owner.cards({}),
    owner.spend({}),
    owner.projects({}),
    owner.settings({}),
  ]);
  const asking = await owner.runs({
    ids: [...new Set(cards.map((card) => card.runId))].slice(0, MAX_RUNS_WITH_CARDS),
    limit: MAX_RUNS_WITH_CARDS,
  });
  // However old, a run that has not ended stands at the top.
  const listed = [...(before ? [] : live), ...runs.filter(({ endedAt }) => endedAt)];
  const hasKey = settings.keySource !== null || settings.catalog.some((model) => model.baseUrl);
  const hasRun = before !== undefined || runs.some((run) => !run.demo);

  return (
    <Page
      title="Runs"
      actions={
        <Link href="/runs/new" className={buttonStyle({ variant: 'primary' })}>
          <Plus /> New run
        </Link>
      }
    >
      <RefreshOnChange />
      <SandboxWarning sandbox={settings.sandbox} />
      {runs.length > 0 && <Glance asking={cards.map((card) => card.runId)} live={live} {...spend} />}
      {cards.length > 0 && (
        <Inbox
          cards={cards}
          needs={Object.fromEntries(asking.map((run) => [run.id, oneLine(run.need, 120)]))}
          models={settings.catalog}
        />
      )}
      {!(hasKey && hasRun) && <FirstSteps apiKey={hasKey} project={projects.length > 0} run={hasRun} />}
      {listed.length > 0 && <RunsTable runs={listed} />}
      <nav aria-label="Pages" className="flex justify-center gap-2 empty:hidden">
        {before && (
          <Link href="/" className={buttonStyle()}>
            Newest runs
          </Link>
        )}
        {runs.length === PAGE_SIZE && (
          <Link href={`/?before=${runs.at(-1)?.id}`} className={buttonStyle()}>
            Older runs
          </Link>
        )}
      </nav>
    </Page>
  );
}
