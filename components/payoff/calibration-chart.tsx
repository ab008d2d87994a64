'use client';

import { ReferenceLine, XAxis, YAxis } from 'recharts';
import { AXIS, axisTitle, percentTicks } from '@/components/ui/chart-style';
import { formatPercent } from '@/components/ui/format';
import { type Point, PointChart } from './point-chart';

const CHANCE = {
  ...AXIS,
  type: 'number' as const,
  domain: [0, 1],
  ticks: percentTicks([0, 1]),
  tickFormatter: formatPercent,
};

export function CalibrationChart({ points }: { points: Point[] }) {
  return (
    <PointChart
      label="Predicted against actual"
      points={points}
      measured="y"
      height={240}
      aside={() => (
        <p className="text-muted text-xs">
          On the dashed line, attempts succeeded as often as the planner said they would. Below it, the
          planner was too hopeful. Choose a point to see its runs.
        </p>
      )}
    >
      <XAxis {...CHANCE} dataKey="x" label={axisTitle('Predicted chance of success')} />
      <YAxis {...CHANCE} dataKey="y" width={44} />
      <ReferenceLine
        segment={[
          { x: 0, y: 0 },
          { x: 1, y: 1 },
        ]}
        stroke="var(--muted)"
        strokeDasharray="4 4"
      />
    </PointChart>
  );
}
