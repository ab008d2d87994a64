import { Plus } from 'lucide-react';
import { type QueryProps, queryOf } from '@/app/query';
import { ForOwners } from '@/components/access/role';
import { FirstSteps } from '@/components/home/first-steps';
import { Glance } from '@/components/home/glance';
import { Inbox } from '@/components/home/inbox';
import { RunsTable } from '@/components/run/runs-table';
import { SandboxWarning } from '@/components/settings/sandbox-warning';
import { RefreshOnChange } from '@/components/shell/refresh-on-change';
import { LinkButton } from '@/components/ui/link-button';
import { EmptyState, Page } from '@/components/ui/page';
import { requireOwner } from '@/lib/server/session';

export const metadata = { title: 'Runs' };

const PAGE_SIZE = 50;

export default async function HomePage(props: QueryProps) {
  const owner = await requireOwner();
  const { before } = await queryOf(props);
  const [runs, live, cards, spend, projects, settings] = await Promise.all([
    owner.runs({ limit: PAGE_SIZE, before }),
    owner.liveRuns({}),
    owner.cards({}),
    owner.spend({}),
    owner.projects({}),
    owner.settings({}),
  ]);
  // However old, a run that has not ended stands at the top.
  const listed = [...(before ? [] : live), ...runs.filter(({ endedAt }) => endedAt)];
  const hasKey = settings.keySource !== null || settings.catalog.some((model) => model.baseUrl);
  const hasRun = before !== undefined || runs.some((run) => !run.demo);

  return (
    <Page
      title="Runs"
      actions={
        <ForOwners>
          <LinkButton href="/runs/new" variant="primary">
            <Plus /> New run
          </LinkButton>
        </ForOwners>
      }
    >
      <RefreshOnChange />
      <SandboxWarning sandbox={settings.sandbox} />
      {runs.length > 0 && <Glance asking={cards.map((card) => card.runId)} live={live} {...spend} />}
      {cards.length > 0 && <Inbox cards={cards} models={settings.catalog} />}
      {!(hasKey && hasRun) && (
        <ForOwners
          otherwise={
            runs.length === 0 && (
              <EmptyState title="No runs yet">Each run that an owner starts appears here.</EmptyState>
            )
          }
        >
          <FirstSteps apiKey={hasKey} project={projects.length > 0} run={hasRun} />
        </ForOwners>
      )}
      {listed.length > 0 && <RunsTable runs={listed} />}
      <nav aria-label="Pages" className="flex justify-center gap-2 empty:hidden">
        {before && <LinkButton href="/">Newest runs</LinkButton>}
        {runs.length === PAGE_SIZE && (
          <LinkButton href={`/?before=${runs.at(-1)?.id}`}>Older runs</LinkButton>
        )}
      </nav>
    </Page>
  );
}
