'use client';

import { ReferenceLine, XAxis, type XAxisProps, YAxis } from 'recharts';
import { AXIS, axisTitle, percentTicks, spanOf } from '@/components/ui/chart-style';
import { formatPercent } from '@/components/ui/format';
import { formatUsd } from '@/lib/core/money';
import { MIN_TASKS } from '@/lib/payoff/limits';
import { type Point, PointChart } from './point-chart';

/** Prices often span a hundredfold, which only a logarithmic axis shows. It cannot show a free model. */
function costAxis(costs: number[]): Pick<XAxisProps, 'scale' | 'domain' | 'ticks' | 'label'> {
  const [low, high] = spanOf(costs);
  if (low === 0 || high / low < 20) return { domain: [0, 'auto'], label: axisTitle('Mean cost of a try') };
  const ticks = Array.from({ length: 24 }, (_, step) => 10 ** (step - 12))
    .flatMap((decade) => [decade, 3 * decade])
    .filter((tick) => tick >= low / 1.3 && tick <= high * 1.3);
  const label = axisTitle('Mean cost of a try (logarithmic)');
  return { scale: 'log', domain: [low / 1.3, high * 1.3], ticks, label };
}

export function FrontierChart({ points, frontierIds }: { points: Point[]; frontierIds: string[] }) {
  const frontier = points.filter(({ id }) => frontierIds.includes(id)).sort((a, b) => a.x - b.x);
  const ticks = percentTicks(points.flatMap(({ interval }) => [interval.low, interval.high]));
  return (
    <PointChart
      label="Success against cost"
      points={points}
      measured="y"
      height={320}
      aside={(choose) => (
        <>
          <h3 className="font-medium">On the frontier</h3>
          <p className="text-muted text-xs">
            {frontier.length > 0
              ? 'Nothing cheaper has solved as much.'
              : `Not enough evidence: a shape needs a success and ${MIN_TASKS} tasks to be on it. Choose a point to see its runs.`}
          </p>
          <ul className="-mx-1.5 mt-2 text-xs">
            {frontier.toReversed().map(({ id, title, x, y }) => (
              <li key={id}>
                <button
                  type="button"
                  title={title}
                  onClick={() => choose(id)}
                  className="flex w-full gap-2 rounded px-1.5 py-1 text-left hover:bg-subtle"
                >
                  <span className="min-w-0 flex-1 truncate">{title}</span>
                  <span>{formatPercent(y)}</span>
                  <span className="min-w-14 text-right text-muted">{formatUsd(x)}</span>
                </button>
              </li>
            ))}
          </ul>
        </>
      )}
    >
      <XAxis
        {...AXIS}
        {...costAxis(points.map(({ x }) => x))}
        type="number"
        dataKey="x"
        tickFormatter={formatUsd}
      />
      <YAxis
        {...AXIS}
        type="number"
        dataKey="y"
        width={44}
        ticks={ticks}
        domain={spanOf(ticks)}
        tickFormatter={formatPercent}
      />
      {frontier.slice(1).map((to, index) => (
        <ReferenceLine
          key={to.id}
          segment={[frontier[index] ?? to, to]}
          stroke="var(--accent)"
          strokeWidth={1.5}
        />
      ))}
    </PointChart>
  );
}
