'use client';

import { Pencil, Plus } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { removeProject } from '@/app/actions';
import { Button } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { IconButton } from '@/components/ui/icon-button';
import { RemoveDialog } from '@/components/ui/remove-dialog';
import type { ProjectView } from '@/lib/owner/views';
import { ProjectForm } from './project-form';

/** Edits the project or, given none, adds one. */
export function ProjectDialog({ project, quiet }: { project?: ProjectView; quiet?: boolean }) {
  const router = useRouter();
  return (
    <Dialog
      trigger={
        project ? (
          <IconButton label={`Edit ${project.name}`} Icon={Pencil} />
        ) : (
          <Button variant={quiet ? 'secondary' : 'primary'}>
            <Plus /> Add project
          </Button>
        )
      }
      title={project ? `Edit ${project.name}` : 'Add a project'}
      description="Agents work in their own copies. Your repository changes only when you approve a merge."
    >
      {(close) => (
        <ProjectForm
          project={project}
          onCancel={close}
          onSaved={() => {
            close();
            router.refresh();
          }}
        />
      )}
    </Dialog>
  );
}

export function RemoveProjectDialog({ project: { id, name } }: { project: ProjectView }) {
  return (
    <RemoveDialog
      name={name}
      consequence="Its settings and credentials are forgotten. The repository, its runs and its teams stay as they are."
      action={() => removeProject({ id })}
    />
  );
}
