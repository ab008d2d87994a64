import { LoaderCircle } from 'lucide-react';
import Link from 'next/link';
import { ScriptedBadge } from '@/components/ui/badge';
import { formatForecast } from '@/components/ui/format';
import { OutcomeBadge, Status } from '@/components/ui/status';
import { oneLine } from '@/lib/core/text';
import { BudgetBar } from './budget-bar';
import { RunControls } from './run-controls';
import type { RunProps } from './run-props';

export function RunHeader({ run, onChanged }: RunProps) {
  const need = oneLine(run.need, 300);
  return (
    <header className="flex flex-wrap items-center gap-x-8 gap-y-3 border-b bg-surface px-4 py-3">
      <div className="min-w-0 grow basis-full xl:basis-0">
        <h1 title={need} className="line-clamp-2 font-semibold text-base tracking-tight lg:line-clamp-1">
          {need}
        </h1>
        <div className="mt-0.5 flex flex-wrap items-center gap-x-3 gap-y-1 text-muted">
          <span role="status" aria-label="Run status" className="flex gap-2 text-ink">
            <Status status={run.status} /> {run.outcome && <OutcomeBadge outcome={run.outcome} />}
          </span>
          {run.demo && <ScriptedBadge />}
          <span>{formatForecast(run.plan)}</span>
          {run.project && <span className="truncate">{run.project}</span>}
          <Link href={`/teams/${run.teamId}`} className="link">
            Team
          </Link>
          <span
            role="status"
            aria-label="Headcount’s own work"
            className="flex w-0 grow items-center gap-1.5"
          >
            {run.chores.length > 0 && (
              <>
                <LoaderCircle className="size-3.5 shrink-0 motion-safe:animate-spin" />{' '}
                <span className="truncate">{run.chores.join(' · ')}</span>
              </>
            )}
          </span>
        </div>
      </div>
      <div className="grow basis-80 xl:grow-0 xl:basis-[27rem]">
        <BudgetBar run={run} />
      </div>
      <div className="flex gap-2 empty:hidden">
        <RunControls run={run} onChanged={onChanged} />
      </div>
    </header>
  );
}
