import { formatUsd } from '@/lib/core/money';
import { plural } from '@/lib/core/text';
import type { BadRow } from '@/lib/payoff/csv';
import type { ImportReport } from '@/lib/payoff/import';
import type { PayoffReport, TaskTypeReport } from '@/lib/payoff/report';
import { describeUnvouched } from '@/lib/payoff/row';
import type { ReplayReport, ReplayTotals } from '@/lib/planner/replay';
import { describeChance, describeShape, lines, paragraphs, table } from './layout';

const LISTED_BAD_ROWS = 100;

const cost = (usd: number | null) => (usd === null ? 'unknown' : formatUsd(usd));
const points = (share: number) => `${share > 0 ? '+' : ''}${(share * 100).toFixed(1)}`;

function againstSolo(shapeId: string, { comparisons }: TaskTypeReport): string {
  const comparison = comparisons.find(({ team }) => team === shapeId);
  if (!comparison) return '';
  const verdict = comparison.verdict.replaceAll('-', ' ');
  if (!comparison.against) return verdict;
  const { mean, low, high } = comparison.against.difference;
  return `${verdict}: ${points(mean)} points (${points(low)} to ${points(high)})`;
}

export function describePayoff({ taskTypes, selected, unvouchedRows }: PayoffReport): string {
  const leftOut = unvouchedRows > 0 && describeUnvouched(unvouchedRows);
  if (!selected)
    return lines(
      'No payoff rows yet. Finish a run with a referee, or use `headcount payoff import FILE`.',
      leftOut,
    );
  const others = taskTypes.map(({ name }) => name).filter((name) => name !== selected.taskType);
  return paragraphs(
    `${selected.taskType}: ${plural(selected.rows, 'row')} over ${plural(selected.tasks, 'task')}`,
    table(
      ['SHAPE', 'SUCCESS', 'COST', 'ROWS', 'AGAINST SOLO'],
      selected.shapes.map((shape) => [
        describeShape(shape),
        shape.success ? describeChance(shape.success) : 'no first tries',
        cost(shape.costUsd),
        String(shape.rows),
        againstSolo(shape.id, selected),
      ]),
    ),
    lines(
      selected.shapesLeftOut > 0 && `${plural(selected.shapesLeftOut, 'shape')} with fewer rows left out.`,
      leftOut,
      others.length > 0 && `Other task types, for --type: ${others.join(', ')}`,
    ),
  );
}

export const describeImport = ({ preview, added, known, bad }: ImportReport): string =>
  `${preview ? 'Would add' : 'Added'} ${plural(added, 'row')}; ${known} already here; ${bad} bad.`;

export function describeBadRows(problems: BadRow[], count: number): string {
  const listed = problems.slice(0, LISTED_BAD_ROWS);
  return lines(
    `${plural(count, 'row')} could not be read. Mend or remove ${count === 1 ? 'it' : 'them'} and try again:`,
    ...listed.map(({ line, message }) => `  line ${line}: ${message}`),
    count > listed.length && `  and ${count - listed.length} more`,
  );
}

const totalsRow = (label: string, totals: ReplayTotals) => [
  label,
  `${totals.solved} of ${totals.tasks}`,
  `${totals.unknownCosts > 0 ? 'at least ' : ''}${formatUsd(totals.costUsd)}`,
  cost(totals.costPerSolvedUsd),
];

export const describeReplay = ({ warm, planner, strongest }: ReplayReport): string =>
  paragraphs(
    `Replayed ${plural(planner.tasks, 'task')}, after ${warm} of history.`,
    table(
      ['', 'SOLVED', 'COST', 'PER SOLVED'],
      [
        totalsRow('planner', planner),
        ...(strongest ? [totalsRow(`always ${strongest.models.join(', ')}`, strongest)] : []),
      ],
    ),
  );
