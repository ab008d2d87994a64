import { formatUsd } from '@/lib/core/money';
import type { Forecast, Plan } from '@/lib/planner/types';
import { describeChance, describeShape, lines, paragraphs, table } from './layout';

const row = (label: string, { ladder, chance, expectedCostUsd, rows }: Forecast) => [
  label,
  describeChance(chance),
  formatUsd(expectedCostUsd),
  String(rows),
  ladder.map(describeShape).join(', then '),
];

export const describePlan = (plan: Plan): string =>
  paragraphs(
    `Plan for this ${plan.taskType} task: ${describeShape(plan)}, capped at ${formatUsd(plan.budgetUsd)}.`,
    table(
      ['', 'CHANCE', 'COST', 'ROWS', 'SHAPE'],
      [
        row('pick', plan),
        ...(plan.solo ? [row('solo', plan.solo)] : []),
        ...plan.runnersUp.map((forecast) => row('runner-up', forecast)),
      ],
    ),
    lines(...plan.reasons.map((reason) => `- ${reason}`)),
    plan.moreWouldBuy,
  );
