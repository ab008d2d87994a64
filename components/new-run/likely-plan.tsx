import clsx from 'clsx';
import { estimate } from '@/app/actions';
import { PlanSummary } from '@/components/plan/plan-summary';
import { Callout } from '@/components/ui/callout';
import { useFormError } from '@/components/ui/form';
import { Loading } from '@/components/ui/page';
import { useQuery } from '@/components/ui/use-query';
import { formatUsd } from '@/lib/core/money';
import type { Input } from '@/lib/owner/api';

/** The computed plan, which is free, and what submitting may spend. */
export function LikelyPlan({ input }: { input: Input<'estimate'> }) {
  const { result, stale } = useQuery(JSON.stringify(input), () => estimate(input), 350);
  const refusal = useFormError();
  if (!result) return <Loading rows={4} />;
  // Once the form has been refused for the same fault, that says it.
  if (!result.ok) return result.error !== refusal && <Callout tone="warn">{result.error}</Callout>;

  const { plan, allowanceUsd } = result.value;
  return (
    <div aria-busy={stale} className={clsx('flex flex-col gap-3 transition-opacity', stale && 'opacity-60')}>
      <PlanSummary plan={plan} />
      <p className="text-muted">{plan.why}</p>
      <p className="border-t pt-3">
        {allowanceUsd > 0
          ? `Planning may spend up to ${formatUsd(allowanceUsd)}, counted inside the budget.`
          : 'Planning this calls no model and costs nothing.'}
      </p>
    </div>
  );
}
