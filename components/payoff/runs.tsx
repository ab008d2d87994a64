'use client';

import Link from 'next/link';
import type { ReactNode } from 'react';
import { Badge } from '@/components/ui/badge';
import { Dialog } from '@/components/ui/dialog';
import { Time } from '@/components/ui/time';
import type { Sources } from '@/lib/payoff/sources';
import { counted, formatCost, formatCount } from './format';

/** The runs behind one point. */
export function RunList({ sources: { runs, runRows, importedRows } }: { sources: Sources }) {
  return (
    <div className="flex flex-col gap-2">
      {runs.length > 0 && (
        <ul className="divide-y">
          {runs.map((run, index) => (
            <li key={index} className="flex items-center gap-2 py-1.5">
              <Badge tone={run.success ? 'good' : 'bad'}>{run.success ? 'Pass' : 'Fail'}</Badge>
              <span className="min-w-0 flex-1">
                <Link href={`/runs/${run.runId}`} prefetch={false} className="link block truncate">
                  {run.runId}
                </Link>
                <span className="block text-muted text-xs">
                  {run.at && <Time at={run.at} />} {run.afterFailure && 'after a failed rung'}
                </span>
              </span>
              <span className="text-muted">{formatCost(run.costUsd)}</span>
            </li>
          ))}
        </ul>
      )}
      {runRows > runs.length && (
        <p className="text-muted text-xs">
          The latest {runs.length} of {formatCount(runRows)}. The export lists them all.
        </p>
      )}
      {importedRows > 0 && (
        <p className="text-muted">{counted(importedRows, 'imported row')}, with no run to open.</p>
      )}
    </div>
  );
}

/** A table cell that opens the runs behind its row. */
export function RunsLink({
  title,
  sources,
  children,
}: {
  title: string;
  sources: Sources;
  children: ReactNode;
}) {
  return (
    <Dialog
      title={title}
      description="The runs behind this figure."
      trigger={
        <button
          type="button"
          className="text-left font-medium underline-offset-2 hover:text-accent hover:underline"
        >
          {children}
        </button>
      }
    >
      {() => <RunList sources={sources} />}
    </Dialog>
  );
}
