'use client';

import { ReferenceLine, XAxis, YAxis } from 'recharts';
import { AXIS, axisTitle, percentTicks, spanOf } from '@/components/ui/chart-style';
import { formatPoints } from './format';
import { type Point, PointChart } from './point-chart';

const LINE_HEIGHT = 34;

/** One line a point, numbered from the top by `y`, and named by `names`. */
export function ComparisonChart({ points, names }: { points: Point[]; names: string[] }) {
  const reach = Math.max(...points.flatMap(({ interval }) => [-interval.low, interval.high]));
  const ticks = percentTicks([-reach, reach]);
  return (
    <PointChart
      label="Each pattern against solo"
      points={points}
      measured="x"
      height={Math.max(170, 70 + points.length * LINE_HEIGHT)}
      aside={() => (
        <div className="flex flex-col gap-2 text-muted text-xs">
          <p>A team earns its width only when its whole interval lies to the right of solo.</p>
          <p>Each line is the best shape of one pattern and width. Choose a point to see its runs.</p>
        </div>
      )}
    >
      <XAxis
        {...AXIS}
        type="number"
        dataKey="x"
        ticks={ticks}
        domain={spanOf(ticks)}
        tickFormatter={(difference) => formatPoints(difference).replace('.0', '')}
        label={axisTitle('Points of success over solo')}
      />
      <YAxis
        {...AXIS}
        type="number"
        dataKey="y"
        reversed
        width={108}
        interval={0}
        axisLine={false}
        ticks={points.map(({ y }) => y)}
        domain={[-0.5, points.length - 0.5]}
        tickFormatter={(line) => names[line] ?? ''}
      />
      <ReferenceLine x={0} stroke="var(--ink)" label={{ value: 'Solo', position: 'top', ...AXIS.tick }} />
    </PointChart>
  );
}
