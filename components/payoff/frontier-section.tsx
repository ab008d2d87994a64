import { Badge } from '@/components/ui/badge';
import { Callout } from '@/components/ui/callout';
import { Disclosure } from '@/components/ui/disclosure';
import { formatPercent, formatRange, formatShape } from '@/components/ui/format';
import { Section } from '@/components/ui/page';
import { Rate } from '@/components/ui/rate';
import { Table, Td, Th } from '@/components/ui/table';
import { formatUsd } from '@/lib/core/money';
import { MIN_TASKS } from '@/lib/payoff/limits';
import type { TaskTypeReport } from '@/lib/payoff/report';
import type { ShapeSummary } from '@/lib/payoff/shapes';
import { counted, formatCost, formatCount } from './format';
import { FrontierChart } from './frontier-chart';
import type { Point } from './point-chart';
import { RunsLink } from './runs';

/** A table this short is shown unfolded. */
const FEW_SHAPES = 6;

function pointOf(shape: ShapeSummary): Point[] {
  const { success, costUsd } = shape;
  if (!success || costUsd === null) return [];
  const solved = `${formatPercent(success.mean)} (${formatRange(success)}) of ${counted(shape.tasks, 'task')}`;
  return [
    {
      id: shape.id,
      x: costUsd,
      y: success.mean,
      interval: success,
      title: formatShape(shape),
      detail: `Solved ${solved}, at ${formatUsd(costUsd)} a try.`,
      colour: shape.onFrontier ? 'var(--accent)' : 'var(--muted)',
      diamond: shape.pattern !== 'solo',
      hollow: shape.tasks < MIN_TASKS,
      sources: shape.sources,
    },
  ];
}

function ShapeRow({ shape }: { shape: ShapeSummary }) {
  const { success, afterFailure, unknownCosts } = shape;
  return (
    <tr>
      <Td className="min-w-36">
        <RunsLink title={formatShape(shape)} sources={shape.sources}>
          {formatShape(shape)}
        </RunsLink>{' '}
        {shape.onFrontier && <Badge tone="accent">Frontier</Badge>}
      </Td>
      <Td numeric>{success ? <Rate rate={success} /> : '–'}</Td>
      <Td numeric>
        {success ? formatCost(shape.costUsd) : '–'}
        {unknownCosts > 0 && <span className="text-muted text-xs"> ({formatCount(unknownCosts)} blank)</span>}
      </Td>
      <Td numeric>{formatCount(shape.rows)}</Td>
      <Td numeric>{formatCount(shape.tasks)}</Td>
      <Td numeric>{afterFailure.rows > 0 ? `${afterFailure.successes} of ${afterFailure.rows}` : '–'}</Td>
    </tr>
  );
}

export function FrontierSection({ report: { shapes, shapesLeftOut } }: { report: TaskTypeReport }) {
  const points = shapes.flatMap(pointOf);
  const unplotted = shapes.length - points.length;
  return (
    <Section
      title="Success against cost"
      description={`First tries only, with 95% intervals. Circles are solos and diamonds teams; a hollow one has under ${MIN_TASKS} tasks.`}
    >
      {points.length > 0 && (
        <FrontierChart
          points={points}
          frontierIds={shapes.filter((shape) => shape.onFrontier).map((shape) => shape.id)}
        />
      )}
      {unplotted > 0 && (
        <Callout>Only in the table: {counted(unplotted, 'shape')} with no first try of known cost.</Callout>
      )}
      {shapesLeftOut > 0 && (
        <Callout>
          Left out: the {counted(shapesLeftOut, 'shape')} with the fewest rows. The export has them.
        </Callout>
      )}
      <Disclosure summary={`Table of ${counted(shapes.length, 'shape')}`} open={shapes.length <= FEW_SHAPES}>
        <Table aria-label="Shapes">
          <thead>
            <tr>
              <Th>Shape</Th>
              <Th numeric>Success</Th>
              <Th numeric>Mean cost</Th>
              <Th numeric>First tries</Th>
              <Th numeric>Tasks</Th>
              <Th numeric>Solved after a failed rung</Th>
            </tr>
          </thead>
          <tbody>
            {shapes.map((shape) => (
              <ShapeRow key={shape.id} shape={shape} />
            ))}
          </tbody>
        </Table>
      </Disclosure>
    </Section>
  );
}
