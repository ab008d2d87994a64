'use client';

import { Plus } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { addMcpServer, markToolSafe, removeMcpServer } from '@/app/(dashboard)/connections/actions';
import { Button } from '@/components/ui/button';
import { ErrorMessage } from '@/components/ui/callout';
import { Field, Input, Select, Textarea } from '@/components/ui/field';
import { textOf, toLines } from '@/components/ui/form-data';
import { FormDialog } from '@/components/ui/form-dialog';
import { EmptyState, Panel } from '@/components/ui/page';
import { RemoveDialog } from '@/components/ui/remove-dialog';
import { useAction } from '@/components/ui/use-action';
import type { Results } from '@/lib/owner/api';

type Servers = Results['connections']['mcpServers'];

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
      onDone={useRouter().refresh}
    >
      <div className="grid grid-cols-2 gap-3">
        <Field label="Name">
          <Input name="name" placeholder="tracker" />
        </Field>
        <Field label="Project">
          <Select name="project">
            {projects.map(({ id, name }) => (
              <option key={id} value={id}>
                {name}
              </option>
            ))}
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

function Server({ id, name, project, where, tools }: Servers[number]) {
  const router = useRouter();
  const marking = useAction();
  return (
    <Panel role="group" aria-label={name}>
      <div className="flex items-center gap-2 px-4 py-2.5">
        <p className="min-w-0 flex-1 truncate">
          <span className="font-medium">{name}</span>{' '}
          <span className="text-muted">
            · {project} · {where}
          </span>
        </p>
        <RemoveDialog
          name={name}
          consequence="Agents lose its tools at once."
          action={() => removeMcpServer({ id })}
        />
      </div>
      <ErrorMessage>{marking.error}</ErrorMessage>
      {tools.map((tool) => (
        <div key={tool.name} className="flex items-center gap-3 border-t px-4 py-2">
          <div className="min-w-0 flex-1">
            <p className="truncate font-mono">{tool.name}</p>
            <p className="line-clamp-2 text-muted text-xs">{tool.description}</p>
          </div>
          <label className="flex cursor-pointer items-center gap-2">
            <input
              type="checkbox"
              aria-label={`${tool.name} is safe`}
              checked={tool.safe}
              disabled={marking.pending}
              onChange={() =>
                marking.run(() => markToolSafe({ id, tool: tool.name, safe: !tool.safe }), router.refresh)
              }
            />
            Safe
          </label>
        </div>
      ))}
    </Panel>
  );
}

export function McpServers({ servers }: { servers: Servers }) {
  if (servers.length === 0) {
    return (
      <EmptyState title="No servers yet">
        Add a project, and then a server, to give its agents your tracker, logs or docs.
      </EmptyState>
    );
  }
  return servers.map((server) => <Server key={server.id} {...server} />);
}
