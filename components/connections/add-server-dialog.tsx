'use client';

import { Plus } from 'lucide-react';
import { addMcpServer } from '@/app/actions';
import { ProjectOptions } from '@/components/projects/project-options';
import { Button } from '@/components/ui/button';
import { Field, Input, Select, Textarea } from '@/components/ui/field';
import { textOf, toLines } from '@/components/ui/form-data';
import { FormDialog } from '@/components/ui/form-dialog';

function add(data: FormData) {
  const where = textOf(data, 'where').trim();
  const secrets = toLines(textOf(data, 'secrets')).map(
    (line) => /^([^=]*)=(.*)$/.exec(line)?.slice(1) ?? ['', ''],
  );
  return addMcpServer({
    projectId: textOf(data, 'project'),
    name: textOf(data, 'name'),
    ...(/^https?:\/\//.test(where) ? { url: where } : { command: where }),
    secrets: Object.fromEntries(secrets),
  });
}

export function AddServerDialog({ projects }: { projects: { id: string; name: string }[] }) {
  return (
    <FormDialog
      trigger={
        <Button>
          <Plus /> Add server
        </Button>
      }
      title="Add an MCP server"
      description="Agents hired from now on get its tools, as it lists them now."
      submitLabel="Connect"
      action={add}
    >
      <div className="grid grid-cols-2 gap-3">
        <Field label="Name">
          <Input name="name" placeholder="tracker" />
        </Field>
        <Field label="Project">
          <Select name="project">
            <ProjectOptions projects={projects} />
          </Select>
        </Field>
      </div>
      <Field label="Address or command" hint="A command runs as you, in the project’s folder.">
        <Input name="where" className="font-mono" />
      </Field>
      <Field
        label="Secrets"
        hint="NAME=value, one a line: headers for an address, variables for a command. They are never shown again."
      >
        <Textarea name="secrets" className="min-h-14 font-mono" />
      </Field>
    </FormDialog>
  );
}
