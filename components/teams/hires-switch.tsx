'use client';

import { useRouter } from 'next/navigation';
import { useOptimistic } from 'react';
import { setHires } from '@/app/actions';
import { ErrorMessage } from '@/components/ui/callout';
import { Field } from '@/components/ui/field';
import { Segmented } from '@/components/ui/segmented';
import { useAction } from '@/components/ui/use-action';
import type { Hires } from '@/lib/owner/views';
import { HIRES, HIRES_MEANING } from './hires';

export function HiresSwitch({ teamId, hires }: { teamId: string; hires: Hires }) {
  const router = useRouter();
  const [shown, show] = useOptimistic(hires);
  const { run, error } = useAction();
  const change = (next: Hires) =>
    run(() => {
      show(next);
      return setHires({ teamId, hires: next });
    }, router.refresh);

  return (
    <Field label="Hires" hint={HIRES_MEANING[shown]} className="w-56">
      <Segmented label="Hires" options={HIRES} value={shown} onChange={change} />
      <ErrorMessage>{error}</ErrorMessage>
    </Field>
  );
}
