import { ForOwners } from '@/components/access/role';
import { ProjectDialog } from '@/components/projects/project-dialogs';
import { ProjectRow } from '@/components/projects/project-row';
import { EmptyState, List, Page } from '@/components/ui/page';
import { requireOwner } from '@/lib/server/session';

export const metadata = { title: 'Projects' };

export default async function ProjectsPage() {
  const owner = await requireOwner();
  const projects = await owner.projects({});
  return (
    <Page
      title="Projects"
      description="The repositories that your teams can work on."
      actions={
        <ForOwners>
          <ProjectDialog />
        </ForOwners>
      }
    >
      {projects.length === 0 ? (
        <EmptyState title="No projects yet">
          Add a git repository and the command that checks it, and a run can hand you back a checked change.
        </EmptyState>
      ) : (
        <List>
          {projects.map((project) => (
            // An edit makes a new row, which forgets the last check.
            <ProjectRow key={JSON.stringify(project)} project={project} />
          ))}
        </List>
      )}
    </Page>
  );
}
