import { attempt } from '@/app/owner-action';
import { type QueryProps, queryOf } from '@/app/query';
import { DroppedCommits } from '@/components/calibration/dropped-commits';
import { FindingsSection } from '@/components/calibration/findings-section';
import { calibratePath } from '@/components/calibration/path';
import { RaceSection } from '@/components/calibration/race-section';
import { SearchPanel } from '@/components/calibration/search-panel';
import { TaskList } from '@/components/calibration/task-list';
import { NoProjects } from '@/components/projects/no-projects';
import { RefreshOnChange } from '@/components/shell/refresh-on-change';
import { ErrorMessage } from '@/components/ui/callout';
import { LinkButton } from '@/components/ui/link-button';
import { Page, Section } from '@/components/ui/page';
import { hasEnded } from '@/lib/core/words';
import { requireOwner } from '@/lib/server/session';

export const metadata = { title: 'Calibrate' };

async function Calibration({ repo }: { repo: string }) {
  const owner = await requireOwner();
  const shown = await attempt(() => owner.calibration({ repo }));
  if (!shown.ok) return <ErrorMessage>{shown.error}</ErrorMessage>;
  const view = shown.value;
  const isLive = view.run !== null && !hasEnded(view.run.status);
  const cards = isLive ? (await owner.cards({})).filter(({ runId }) => runId === view.run?.id) : [];
  return (
    <>
      <RefreshOnChange />
      {view.findings && <FindingsSection findings={view.findings} isFinal={!isLive} />}
      {(isLive || view.tasks.length > 0) && <RaceSection view={view} cards={cards} />}
      <Section
        title="Tasks"
        description="Past commits whose tests fail on the parent and pass on the commit, twice. Finding them calls no model."
      >
        <SearchPanel repo={view.repository} search={view.search} />
        <TaskList repo={view.repository} tasks={view.tasks} />
        <DroppedCommits dropped={view.dropped} />
      </Section>
    </>
  );
}

export default async function CalibratePage(props: QueryProps) {
  const owner = await requireOwner();
  const [projects, searched] = await Promise.all([owner.projects({}), owner.calibrations({})]);
  const nameOf = (path: string) =>
    projects.find((project) => project.path === path)?.name ?? path.split('/').at(-1);
  const paths = [
    ...new Set([...searched.map(({ repository }) => repository), ...projects.map(({ path }) => path)]),
  ];
  const { repo = paths[0] } = await queryOf(props);
  return (
    <Page
      title="Calibrate"
      description="Find which shape pays on your own code, by replaying commits from its history."
      actions={paths.map((path) => (
        <LinkButton
          key={path}
          href={calibratePath(path)}
          title={path}
          aria-current={path === repo ? 'page' : undefined}
          variant={path === repo ? 'secondary' : 'ghost'}
        >
          {nameOf(path)}
        </LinkButton>
      ))}
    >
      {repo ? (
        <Calibration key={repo} repo={repo} />
      ) : (
        <NoProjects>Add a repository with its test command. Its history gives the tasks.</NoProjects>
      )}
    </Page>
  );
}
