'use client';

import { useRouter } from 'next/navigation';
import { markToolSafe, removeMcpServer } from '@/app/actions';
import { ForOwners } from '@/components/access/role';
import { Badge } from '@/components/ui/badge';
import { ErrorMessage } from '@/components/ui/callout';
import { EmptyState, Panel } from '@/components/ui/page';
import { RemoveDialog } from '@/components/ui/remove-dialog';
import { useAction } from '@/components/ui/use-action';
import type { Results } from '@/lib/owner/api';

type Servers = Results['connections']['mcpServers'];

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
          <ForOwners otherwise={<Badge>{tool.safe ? 'Safe' : 'Asks first'}</Badge>}>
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
          </ForOwners>
        </div>
      ))}
    </Panel>
  );
}

export function McpServers({ servers }: { servers: Servers }) {
  if (servers.length === 0) {
    return (
      <EmptyState title="No servers yet">
        Add a server to a project, to give its agents your tracker, logs or docs.
      </EmptyState>
    );
  }
  return servers.map((server) => <Server key={server.id} {...server} />);
}
