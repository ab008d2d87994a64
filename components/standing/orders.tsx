'use client';

import Link from 'next/link';
import { unqueue } from '@/app/actions';
import { Code } from '@/components/ui/code';
import { EmptyState, List } from '@/components/ui/page';
import { RemoveDialog } from '@/components/ui/remove-dialog';
import { Time } from '@/components/ui/time';
import { oneLine } from '@/lib/core/text';
import type { Results } from '@/lib/owner/api';

function Order({ id, need, project, schedule, dueAt, runId, waitsFor, problem }: Results['orders'][number]) {
  return (
    <li className="flex items-center gap-2 px-4 py-2.5">
      <div className="min-w-0 flex-1">
        <p className="truncate font-medium">{oneLine(need, 200)}</p>
        <p className="flex flex-wrap gap-x-3 text-muted text-xs">
          <span>{project ?? 'No project'}</span>
          {schedule && <Code>{schedule}</Code>}
          {waitsFor ??
            (dueAt && (
              <span>
                {schedule ? (
                  <>
                    Next: <Time at={dueAt} />
                  </>
                ) : (
                  'About to start'
                )}
              </span>
            ))}
          {runId && (
            <Link href={`/runs/${runId}`} className="link">
              Last run
            </Link>
          )}
        </p>
        {problem && <p className="text-bad text-xs">{problem}</p>}
      </div>
      <RemoveDialog
        name={`“${oneLine(need, 40)}”`}
        consequence="It will not be submitted. Its earlier runs stay."
        action={() => unqueue({ id })}
      />
    </li>
  );
}

export function Orders({ orders }: { orders: Results['orders'] }) {
  if (orders.length === 0) {
    return (
      <EmptyState title="Nothing is queued">
        Queue a need to run next, after another has been merged, or on a schedule.
      </EmptyState>
    );
  }
  return (
    <List>
      {orders.map((order) => (
        <Order key={order.id} {...order} />
      ))}
    </List>
  );
}
