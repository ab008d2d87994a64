import { Facts } from '@/components/ui/facts';
import { formatModel, PATTERN_LABELS } from '@/components/ui/format';
import { formatUsd } from '@/lib/core/money';
import { plural } from '@/lib/core/text';
import type { Plan } from '@/lib/planner/types';
import { Chance } from './chance';

export const formatEvidence = (rows: number): string => (rows === 0 ? 'untested' : plural(rows, 'row'));

export function PlanSummary({ plan }: { plan: Plan }) {
  return (
    <Facts
      facts={{
        Shape: `${PATTERN_LABELS[plan.pattern]}${plan.width > 1 ? ` ×${plan.width}` : ''}`,
        [plan.ladder.length > 1 ? 'Ladder' : 'Model']: plan.ladder
          .map(({ model }) => formatModel(model))
          .join(' → '),
        'Expected cost': formatUsd(plan.expectedCostUsd),
        Cap: formatUsd(plan.budgetUsd),
        Chance: <Chance chance={plan.chance} />,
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
