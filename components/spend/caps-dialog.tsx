'use client';

import { setCaps } from '@/app/actions';
import { Button } from '@/components/ui/button';
import { Field, Input } from '@/components/ui/field';
import { optionalTextOf } from '@/components/ui/form-data';
import { FormDialog } from '@/components/ui/form-dialog';
import type { Results } from '@/lib/owner/api';

export function CapsDialog({ dailyCapUsd, monthlyCapUsd }: Results['spend']) {
  return (
    <FormDialog
      trigger={<Button>Set caps</Button>}
      title="Caps over all runs"
      description="A run that reaches one is held with its work saved, and goes on by itself when there is room again. Days are the server’s."
      submitLabel="Save caps"
      action={(data) =>
        setCaps({
          dailyUsd: optionalTextOf(data, 'daily') ?? null,
          monthlyUsd: optionalTextOf(data, 'monthly') ?? null,
        })
      }
    >
      <div className="grid grid-cols-2 gap-3">
        <Field label="Daily cap ($)">
          <Input name="daily" inputMode="decimal" placeholder="None" defaultValue={dailyCapUsd ?? ''} />
        </Field>
        <Field label="Monthly cap ($)">
          <Input name="monthly" inputMode="decimal" placeholder="None" defaultValue={monthlyCapUsd ?? ''} />
        </Field>
      </div>
    </FormDialog>
  );
}
