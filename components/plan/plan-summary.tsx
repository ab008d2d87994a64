import { Facts } from '@/components/ui/facts';
import { formatModel, formatShape, PATTERN_LABELS } from '@/components/ui/format';
import { formatUsd } from '@/lib/core/money';
import { plural } from '@/lib/core/text';
import type { Forecast, Plan } from '@/lib/planner/types';
import { Chance } from './chance';

export const formatEvidence = (rows: number): string => (rows === 0 ? 'untested' : plural(rows, 'row'));

export const formatLadder = ({ ladder }: Forecast): string =>
  ladder.map((rung) => (rung.pattern === 'solo' ? formatModel(rung.model) : formatShape(rung))).join(' → ');

export function PlanSummary({ plan }: { plan: Plan }) {
  return (
    <div className="flex flex-col gap-2.5">
      <Facts
        facts={{
          Shape: `${PATTERN_LABELS[plan.pattern]}${plan.width > 1 ? ` ×${plan.width}` : ''}`,
          Model: formatModel(plan.model),
          'Expected cost': formatUsd(plan.expectedCostUsd),
          Cap: formatUsd(plan.budgetUsd),
          Chance: <Chance chance={plan.chance} />,
          Evidence: formatEvidence(plan.rows),
        }}
      />
      {plan.ladder.length > 1 && (
        <p className="text-muted">
          Ladder: <span className="font-medium text-ink">{formatLadder(plan)}</span>. Each is tried only if
          the one before fails the referee.
        </p>
      )}
    </div>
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
