'use client';

import { useRouter } from 'next/navigation';
import { useId, useOptimistic, useTransition } from 'react';
import { Select } from '@/components/ui/field';
import type { PayoffReport } from '@/lib/payoff/report';
import { counted, payoffPath } from './format';

interface TaskTypePickerProps {
  taskTypes: PayoffReport['taskTypes'];
  taskType: string;
  rows: number;
  tasks: number;
}

export function TaskTypePicker({ taskTypes, taskType, rows, tasks }: TaskTypePickerProps) {
  const id = useId();
  const router = useRouter();
  const [shown, show] = useOptimistic(taskType);
  const [, startTransition] = useTransition();
  const choose = (type: string) =>
    startTransition(() => {
      show(type);
      router.push(payoffPath(type));
    });
  return (
    <div className="-mb-3 flex flex-wrap items-center gap-x-3 gap-y-1">
      <label htmlFor={id} className="font-medium">
        Task type
      </label>
      <Select id={id} value={shown} onChange={(event) => choose(event.target.value)} className="max-w-56">
        {taskTypes.map(({ name }) => (
          <option key={name} value={name}>
            {name}
          </option>
        ))}
      </Select>
      <span className="text-muted">
        {counted(rows, 'row')} on {counted(tasks, 'task')}
      </span>
    </div>
  );
}
