'use client';

import { Pencil, Plus } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { removeProject, saveProject } from '@/app/actions';
import { Button } from '@/components/ui/button';
import { Field, Input, Textarea } from '@/components/ui/field';
import { optionalTextOf, textOf, toLines } from '@/components/ui/form-data';
import { FormDialog } from '@/components/ui/form-dialog';
import { RemoveDialog } from '@/components/ui/remove-dialog';
import type { ProjectView } from '@/lib/owner/views';

/** Edits the project or, given none, adds one. */
export function ProjectDialog({ project }: { project?: ProjectView }) {
  const save = (data: FormData) =>
    saveProject({
      id: project?.id,
      name: optionalTextOf(data, 'name'),
      path: textOf(data, 'path').trim(),
      setup: textOf(data, 'setup'),
      referee: textOf(data, 'referee'),
      protect: toLines(textOf(data, 'protect')),
    });

  return (
    <FormDialog
      trigger={
        project ? (
          <Button variant="ghost" size="icon" aria-label={`Edit ${project.name}`} title="Edit">
            <Pencil />
          </Button>
        ) : (
          <Button variant="primary">
            <Plus /> Add project
          </Button>
        )
      }
      title={project ? `Edit ${project.name}` : 'Add a project'}
      description="Agents work in their own copies. Your repository changes only when you approve a merge."
      submitLabel="Save project"
      action={save}
      onDone={useRouter().refresh}
    >
      <Field
        label="Repository path"
        hint="The full path of a git repository on the machine that runs Headcount."
      >
        <Input name="path" defaultValue={project?.path} className="font-mono" />
      </Field>
      <Field label="Name">
        <Input name="name" defaultValue={project?.name} placeholder="The folder’s name" />
      </Field>
      <Field
        label="Set-up command"
        hint="Optional, such as npm ci. It runs in each new checkout and may use the network."
      >
        <Input name="setup" defaultValue={project?.setup ?? ''} className="font-mono" />
      </Field>
      <Field label="Referee" hint="Optional, such as npm test. Headcount runs it before and after the work.">
        <Input name="referee" defaultValue={project?.referee ?? ''} className="font-mono" />
      </Field>
      <Field
        label="Protect"
        hint="Globs, one a line, restored before each check. The usual test files always are."
      >
        <Textarea name="protect" defaultValue={project?.protect.join('\n')} className="min-h-14 font-mono" />
      </Field>
    </FormDialog>
  );
}

export function RemoveProjectDialog({ project: { id, name } }: { project: ProjectView }) {
  return (
    <RemoveDialog
      name={name}
      consequence="It leaves this list. The repository, its runs and its teams stay as they are."
      action={() => removeProject({ id })}
    />
  );
}
