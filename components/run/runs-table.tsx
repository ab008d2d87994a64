import Link from 'next/link';
import { ScriptedBadge } from '@/components/ui/badge';
import { formatModel, PATTERN_LABELS } from '@/components/ui/format';
import { OutcomeBadge, Status } from '@/components/ui/status';
import { Table, Td, Th } from '@/components/ui/table';
import { Time } from '@/components/ui/time';
import { formatUsd } from '@/lib/core/money';
import { oneLine } from '@/lib/core/text';
import type { RunSummary } from '@/lib/owner/views';

export function RunsTable({ runs }: { runs: RunSummary[] }) {
  return (
    <Table aria-label="Runs">
      <thead>
        <tr>
          <Th className="w-full">Need</Th>
          <Th>Status</Th>
          <Th numeric>Spent</Th>
          <Th numeric className="max-sm:hidden">
            Started
          </Th>
        </tr>
      </thead>
      <tbody>
        {runs.map((run) => (
          <tr key={run.id} className="relative hover:bg-subtle/60">
            <Td className="max-w-0">
              <Link
                href={`/runs/${run.id}`}
                prefetch={false}
                className="wrap-anywhere line-clamp-2 font-medium sm:line-clamp-1 after:absolute after:inset-0"
              >
                {oneLine(run.need, 200)}
              </Link>
              <p className="flex items-center gap-2 text-muted text-xs">
                {run.demo && <ScriptedBadge />}
                <span className="truncate">
                  {[run.project, PATTERN_LABELS[run.pattern], formatModel(run.model)]
                    .filter(Boolean)
                    .join(' · ')}
                </span>
              </p>
            </Td>
            <Td>
              <div className="flex items-start gap-x-2 max-sm:flex-col">
                <Status status={run.status} /> {run.outcome && <OutcomeBadge outcome={run.outcome} />}
              </div>
            </Td>
            <Td numeric>
              {formatUsd(run.spentUsd)}
              <p className="text-muted text-xs">of {formatUsd(run.capUsd)}</p>
            </Td>
            <Td numeric className="min-w-32 text-muted max-sm:hidden">
              <Time at={run.createdAt} />
            </Td>
          </tr>
        ))}
      </tbody>
    </Table>
  );
}
