import Link from 'next/link';
import { ProjectDialog, RemoveProjectDialog } from '@/components/projects/project-dialogs';
import { buttonStyle } from '@/components/ui/button-style';
import { Code } from '@/components/ui/code';
import { EmptyState, Page, Panel } from '@/components/ui/page';
import type { ProjectView } from '@/lib/owner/views';
import { requireOwner } from '@/lib/server/session';

export const metadata = { title: 'Projects' };

function Project({ project }: { project: ProjectView }) {
  const command = (text: string | null) => (text ? <Code>{text}</Code> : 'none');
  return (
    <li className="flex flex-wrap items-center gap-x-1 gap-y-2 px-4 py-3">
      <div className="min-w-0 flex-1 basis-64 text-muted text-xs">
        <h2 className="font-medium text-ink text-sm">{project.name}</h2>
        <p className="wrap-anywhere font-mono">{project.path}</p>
        <p className="mt-1.5 flex flex-wrap gap-x-4 gap-y-1">
          <span>Set-up: {command(project.setup)}</span>
          <span>Referee: {command(project.referee)}</span>
        </p>
      </div>
      <Link href={`/runs/new?project=${project.id}`} className={`${buttonStyle({ size: 'small' })} mr-1`}>
        New run
      </Link>
      <ProjectDialog project={project} />
      <RemoveProjectDialog project={project} />
    </li>
  );
}

export default async function ProjectsPage() {
  const owner = await requireOwner();
  const projects = await owner.projects({});
  return (
    <Page
      title="Projects"
      description="The repositories that your teams can work on."
      actions={<ProjectDialog />}
    >
      {projects.length === 0 ? (
        <EmptyState title="No projects yet">
          Add a git repository and the command that checks it, and a run can hand you back a checked change.
        </EmptyState>
      ) : (
        <Panel>
          <ul className="divide-y">
            {projects.map((project) => (
              <Project key={project.id} project={project} />
            ))}
          </ul>
        </Panel>
      )}
    </Page>
  );
}
