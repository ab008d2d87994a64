'use client';

import { Plus } from 'lucide-react';
import Link from 'next/link';
import { useRouter } from 'next/navigation';
import { useState } from 'react';
import { queue, unqueue } from '@/app/(dashboard)/standing/actions';
import { Button } from '@/components/ui/button';
import { Code } from '@/components/ui/code';
import { Field, Input, Select, Textarea } from '@/components/ui/field';
import { optionalTextOf, textOf } from '@/components/ui/form-data';
import { FormDialog } from '@/components/ui/form-dialog';
import { EmptyState, Panel } from '@/components/ui/page';
import { RemoveDialog } from '@/components/ui/remove-dialog';
import { Time } from '@/components/ui/time';
import { oneLine } from '@/lib/core/text';
import type { Results } from '@/lib/owner/api';

interface QueueDialogProps {
  projects: Results['allowances'];
  /** The runs and queued needs that a new one can follow. */
  before: { id: string; need: string }[];
}

export function QueueDialog({ projects, before }: QueueDialogProps) {
  const [when, setWhen] = useState('');
  const isScheduled = when === 'schedule';
  const save = (data: FormData) =>
    queue({
      need: textOf(data, 'need'),
      projectId: optionalTextOf(data, 'project'),
      pins: { budgetUsd: optionalTextOf(data, 'budget') },
      ...(isScheduled ? { schedule: textOf(data, 'schedule') } : { after: when || undefined }),
    });
  return (
    <FormDialog
      trigger={
        <Button variant="primary">
          <Plus /> Queue a need
        </Button>
      }
      title="Queue a need"
      description="It uses the project’s set-up and referee."
      submitLabel="Queue it"
      action={save}
      onDone={useRouter().refresh}
    >
      <Field label="Need">
        <Textarea name="need" className="min-h-20" />
      </Field>
      <div className="grid grid-cols-2 gap-3">
        <Field label="Project">
          <Select name="project" defaultValue={projects[0]?.projectId}>
            <option value="">None</option>
            {projects.map(({ projectId, name }) => (
              <option key={projectId} value={projectId}>
                {name}
              </option>
            ))}
          </Select>
        </Field>
        <Field label="Cap ($)">
          <Input name="budget" inputMode="decimal" placeholder="The planner’s" />
        </Field>
      </div>
      <Field label="When">
        <Select value={when} onChange={(event) => setWhen(event.target.value)}>
          <option value="">Once its project has no run going</option>
          <option value="schedule">On a schedule</option>
          {before.map(({ id, need }) => (
            <option key={id} value={id}>
              After “{oneLine(need, 50)}”
            </option>
          ))}
        </Select>
      </Field>
      {isScheduled && (
        <Field label="Schedule" hint="Cron, in the server’s time zone: minute, hour, day, month, weekday.">
          <Input name="schedule" className="font-mono" defaultValue="0 9 * * 1-5" />
        </Field>
      )}
    </FormDialog>
  );
}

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
    <Panel>
      <ul className="divide-y">
        {orders.map((order) => (
          <Order key={order.id} {...order} />
        ))}
      </ul>
    </Panel>
  );
}
