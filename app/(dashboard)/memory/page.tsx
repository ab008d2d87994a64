import { Download } from 'lucide-react';
import { notFound } from 'next/navigation';
import { type QueryProps, queryOf, toPosition } from '@/app/query';
import { Corrections } from '@/components/memory/corrections';
import { AddFactDialog } from '@/components/memory/fact-dialogs';
import { FactList } from '@/components/memory/fact-list';
import { MemorySearch } from '@/components/memory/memory-search';
import { NoProjects } from '@/components/projects/no-projects';
import { RefreshOnChange } from '@/components/shell/refresh-on-change';
import { buttonStyle } from '@/components/ui/button-style';
import { LinkButton } from '@/components/ui/link-button';
import { EmptyState, Page } from '@/components/ui/page';
import { requireOwner } from '@/lib/server/session';

export const metadata = { title: 'Memory' };

const HEADING = {
  title: 'Memory',
  description: 'What work on a project has shown. Agents are told the facts that bear on their task.',
};

export default async function MemoryPage(props: QueryProps) {
  const owner = await requireOwner();
  const params = await queryOf(props);
  const projects = await owner.memoryProjects({});
  const repo = params.repo || projects[0]?.path;
  if (!repo) {
    return (
      <Page {...HEADING}>
        <NoProjects>Each repository has a memory of its own. Scratch runs and the demo have none.</NoProjects>
      </Page>
    );
  }
  if (!projects.some(({ path }) => path === repo)) notFound();

  const query = params.q?.trim() ?? '';
  const before = toPosition(params.before);
  const { facts, older, corrections } = await owner.memory({ repo, query, before });
  const actions = (
    <>
      <a href={`/memory/export?${new URLSearchParams({ repo })}`} download className={buttonStyle()}>
        <Download /> Export MEMORY.md
      </a>
      <AddFactDialog repo={repo} />
    </>
  );
  return (
    <Page {...HEADING} actions={actions}>
      <RefreshOnChange />
      <Corrections corrections={corrections} />
      <div className="flex flex-col gap-3">
        <MemorySearch key={`${repo}\n${query}`} projects={projects} repo={repo} query={query} />
        {facts.length > 0 ? (
          <FactList facts={facts} />
        ) : (
          <EmptyState title={query ? 'No fact has those words' : 'No facts yet'}>
            {query
              ? 'Try other words, or clear the search to see the newest facts.'
              : 'A run writes here once its referee has proven the work. You can add what you know yourself.'}
          </EmptyState>
        )}
        {older !== null && (
          <LinkButton href={{ query: { repo, before: older } }} className="self-center">
            Older facts
          </LinkButton>
        )}
      </div>
    </Page>
  );
}
