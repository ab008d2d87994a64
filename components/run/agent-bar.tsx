import { CircleStop } from 'lucide-react';
import { stop } from '@/app/actions';
import { ForOwners } from '@/components/access/role';
import { Button } from '@/components/ui/button';
import { ErrorMessage } from '@/components/ui/callout';
import { formatModel } from '@/components/ui/format';
import { Status } from '@/components/ui/status';
import { useAction } from '@/components/ui/use-action';
import { formatUsd } from '@/lib/core/money';
import type { AgentView } from '@/lib/owner/views';
import type { RunProps } from './run-props';

export function AgentBar({ run, agent, onChanged }: RunProps & { agent: AgentView }) {
  const { handle, status, role, model, spentUsd } = agent;
  const stopping = useAction();
  return (
    <div className="flex flex-col gap-2 border-b px-4 py-1.5">
      <div className="flex h-7 items-center gap-3 text-muted text-xs">
        <h2 className="truncate font-medium text-ink text-sm">@{handle}</h2>
        <Status status={status} />
        <span className="min-w-0 flex-1 truncate">
          {role} · {formatModel(model)} · {formatUsd(spentUsd)}
        </span>
        {status === 'working' && (
          <ForOwners>
            <Button
              size="small"
              variant="ghost"
              aria-label={`Stop @${handle}`}
              pending={stopping.pending}
              onClick={() => stopping.run(() => stop({ runId: run.id, handle }), onChanged)}
            >
              <CircleStop /> Stop turn
            </Button>
          </ForOwners>
        )}
      </div>
      <ErrorMessage>{stopping.error}</ErrorMessage>
    </div>
  );
}
