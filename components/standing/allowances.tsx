'use client';

import { setAllowance } from '@/app/actions';
import { NoProjects } from '@/components/projects/no-projects';
import { Button } from '@/components/ui/button';
import { Field, Input } from '@/components/ui/field';
import { textOf } from '@/components/ui/form-data';
import { FormDialog } from '@/components/ui/form-dialog';
import { List } from '@/components/ui/page';
import { RemoveDialog } from '@/components/ui/remove-dialog';
import { formatUsd } from '@/lib/core/money';
import type { Results } from '@/lib/owner/api';

function Allowance({ projectId, name, allowance }: Results['allowances'][number]) {
  return (
    <li className="flex items-center gap-2 px-4 py-2.5">
      <div className="min-w-0 flex-1">
        <p className="truncate font-medium">{name}</p>
        <p className="text-muted text-xs">
          {allowance
            ? `${formatUsd(allowance.totalUsd - allowance.usedUsd)} left of ${formatUsd(allowance.totalUsd)}, up to ${formatUsd(allowance.perRunUsd)} a run`
            : 'None: every run asks first'}
        </p>
      </div>
      <FormDialog
        trigger={<Button size="small">{allowance ? 'Renew' : 'Set allowance'}</Button>}
        title={`Allowance for ${name}`}
        description="This approves the whole amount now, in place of what was left. It does not refill by itself."
        submitLabel="Approve allowance"
        action={(data) =>
          setAllowance({
            projectId,
            allowance: { totalUsd: textOf(data, 'total'), perRunUsd: textOf(data, 'perRun') },
          })
        }
      >
        <div className="grid grid-cols-2 gap-3">
          <Field label="In all ($)">
            <Input name="total" inputMode="decimal" defaultValue={allowance?.totalUsd} />
          </Field>
          <Field label="For one run ($)">
            <Input name="perRun" inputMode="decimal" defaultValue={allowance?.perRunUsd} />
          </Field>
        </div>
      </FormDialog>
      {allowance && (
        <RemoveDialog
          name={`the allowance for ${name}`}
          consequence="Runs under way go on. New ones ask first."
          action={() => setAllowance({ projectId, allowance: null })}
        />
      )}
    </li>
  );
}

export function Allowances({ projects }: { projects: Results['allowances'] }) {
  if (projects.length === 0) return <NoProjects>An allowance belongs to a project.</NoProjects>;
  return (
    <List>
      {projects.map((project) => (
        <Allowance key={project.projectId} {...project} />
      ))}
    </List>
  );
}
