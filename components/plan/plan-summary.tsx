import { Facts } from '@/components/ui/facts';
import { formatModel, patternAndWidth } from '@/components/ui/format';
import { Rate } from '@/components/ui/rate';
import { formatUsd } from '@/lib/core/money';
import { plural } from '@/lib/core/text';
import type { Plan } from '@/lib/planner/types';

export const formatEvidence = (rows: number): string => (rows === 0 ? 'untested' : plural(rows, 'row'));

export function PlanSummary({ plan }: { plan: Plan }) {
  return (
    <Facts
      facts={{
        Shape: patternAndWidth(plan),
        [plan.ladder.length > 1 ? 'Ladder' : 'Model']: plan.ladder
          .map(({ model }) => formatModel(model))
          .join(' → '),
        'Expected cost': formatUsd(plan.expectedCostUsd),
        Cap: formatUsd(plan.budgetUsd),
        Chance: <Rate rate={plan.chance} />,
        Evidence: formatEvidence(plan.rows),
      }}
    />
  );
}

export function PlanReasons({ plan }: { plan: Plan }) {
  return (
    <ul className="list-disc space-y-0.5 pl-4 text-muted">
      {plan.reasons.map((reason) => (
        <li key={reason}>{reason}</li>
      ))}
      {plan.moreWouldBuy && <li className="text-ink">{plan.moreWouldBuy}</li>}
    </ul>
  );
}
