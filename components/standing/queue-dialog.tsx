'use client';

import { Plus } from 'lucide-react';
import { useState } from 'react';
import { queue } from '@/app/actions';
import { Button } from '@/components/ui/button';
import { Field, Input, Select, Textarea } from '@/components/ui/field';
import { optionalTextOf, textOf } from '@/components/ui/form-data';
import { FormDialog } from '@/components/ui/form-dialog';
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
