import { Callout } from '@/components/ui/callout';
import { Disclosure } from '@/components/ui/disclosure';
import { formatModel, formatShape } from '@/components/ui/format';
import { Rate } from '@/components/ui/rate';
import { Table, Td, Th } from '@/components/ui/table';
import { formatUsd } from '@/lib/core/money';
import { groupBy } from '@/lib/payoff/group';
import { MIN_TASKS } from '@/lib/payoff/limits';
import { wilson } from '@/lib/payoff/statistics';
import type { ReplayReport, ReplayTotals } from '@/lib/planner/replay';
import type { RecordedShape } from '@/lib/planner/shapes';
import { counted, formatCost, formatCount } from './format';

const LISTED_CLIMBS = 8;

const rungLabel = (shape: RecordedShape) =>
  shape.pattern === 'solo' ? formatModel(shape.model) : formatShape(shape);

function Conclusion({ planner, strongest }: ReplayReport) {
  if (!strongest || strongest.tasks < planner.tasks || planner.tasks < MIN_TASKS) {
    return (
      <Callout>
        Not enough evidence. A fair comparison takes {MIN_TASKS} tasks after the history, each with a row for
        the same solo. The planner can choose only among the shapes that were tried on a task.
      </Callout>
    );
  }
  const lead = planner.solved - strongest.solved;
  const solved =
    lead === 0
      ? 'as many tasks as'
      : `${counted(Math.abs(lead), 'task')} ${lead > 0 ? 'more' : 'fewer'} than`;
  const [own, theirs] = [planner.costPerSolvedUsd, strongest.costPerSolvedUsd];
  return (
    <p className="font-medium">
      The planner solved {solved} {strongest.models.map(formatModel).join(', ')} alone
      {own !== null && theirs
        ? `, at ${formatCount(Math.round((100 * own) / theirs))}% of its cost per solved task`
        : ''}
      .
    </p>
  );
}

function TotalsRow({ name, totals }: { name: string; totals: ReplayTotals }) {
  const { tasks, solved, costUsd, unknownCosts, costPerSolvedUsd } = totals;
  return (
    <tr>
      <Td className="min-w-32 font-medium">{name}</Td>
      <Td numeric>{solved > 0 ? formatCost(costPerSolvedUsd) : '–'}</Td>
      <Td numeric>
        <Rate rate={wilson(solved, tasks)} />
      </Td>
      <Td numeric>
        {formatCount(solved)} of {formatCount(tasks)}
      </Td>
      <Td numeric>
        {unknownCosts > 0 && 'at least '}
        {formatUsd(costUsd)}
      </Td>
    </tr>
  );
}

function Climbs({ tasks }: ReplayReport) {
  const climbs = [...groupBy(tasks, ({ attempts }) => attempts.map(rungLabel).join(' → '))];
  climbs.sort(([, a], [, b]) => b.length - a.length);
  return (
    <Disclosure summary={climbs.length > LISTED_CLIMBS ? 'What it tried most often' : 'What it tried'}>
      <Table aria-label="What the planner tried">
        <thead>
          <tr>
            <Th>Tried, in turn</Th>
            <Th numeric>Tasks</Th>
            <Th numeric>Solved</Th>
          </tr>
        </thead>
        <tbody>
          {climbs.slice(0, LISTED_CLIMBS).map(([name, climbed]) => (
            <tr key={name}>
              <Td>{name || 'Nothing'}</Td>
              <Td numeric>{formatCount(climbed.length)}</Td>
              <Td numeric>{formatCount(climbed.filter((task) => task.solved).length)}</Td>
            </tr>
          ))}
        </tbody>
      </Table>
    </Disclosure>
  );
}

export function BacktestResult({ report, referee }: { report: ReplayReport; referee: boolean }) {
  const { warm, planner, strongest } = report;
  return (
    <>
      <Conclusion {...report} />
      <Table aria-label="Backtest">
        <thead>
          <tr>
            <Th>Chosen by</Th>
            <Th numeric>Per solved task</Th>
            <Th numeric>Success</Th>
            <Th numeric>Solved</Th>
            <Th numeric>Spent</Th>
          </tr>
        </thead>
        <tbody>
          <TotalsRow name="The planner" totals={planner} />
          {strongest && (
            <TotalsRow name={`Always ${strongest.models.map(formatModel).join(', ')}`} totals={strongest} />
          )}
        </tbody>
      </Table>
      <p className="text-muted text-xs">
        After {counted(warm, 'task')} of history. The single model is the one whose rows solve most of these
        tasks, so not one that was seldom tried. Planning is not charged.{' '}
        {referee ? 'The referee is taken to be always right.' : 'Without a referee, each task gets one try.'}
      </p>
      <Climbs {...report} />
    </>
  );
}
