'use client';

import { Bar, BarChart, CartesianGrid, ErrorBar, LabelList, Rectangle, XAxis, YAxis } from 'recharts';
import { AXIS, axisTitle, MARGIN } from '@/components/ui/chart-style';
import { formatPercent } from '@/components/ui/format';
import type { Standing } from '@/lib/calibration/advice';
import { formatUsd } from '@/lib/core/money';

const ROW_HEIGHT = 44;

/** Each shape's success with its interval, dearest first. Those that are out of the race are grey. */
export function StandingsChart({ standings }: { standings: Standing[] }) {
  const rows = standings.toSorted((a, b) => b.costUsd - a.costUsd);
  const caption = ({ label, solved, tasks, costUsd }: Standing) =>
    `${label}: ${solved} of ${tasks}, ${formatUsd(costUsd)} a task`;
  return (
    <figure aria-label="Tasks solved by each shape" className="p-2 [&_*]:outline-none">
      <BarChart
        responsive
        layout="vertical"
        data={rows}
        width="100%"
        height={ROW_HEIGHT * rows.length + 64}
        margin={{ ...MARGIN, top: 12, left: 14 }}
        accessibilityLayer={false}
      >
        <CartesianGrid stroke="var(--line)" horizontal={false} />
        <XAxis
          {...AXIS}
          type="number"
          domain={[0, 1]}
          tickFormatter={formatPercent}
          label={axisTitle('Solved, with a 95% interval')}
        />
        <YAxis type="category" dataKey="label" hide />
        <Bar
          dataKey="success.mean"
          barSize={10}
          minPointSize={2}
          isAnimationActive={false}
          shape={({ x, y, width, height, payload }) => (
            <Rectangle
              {...{ x, y, width, height }}
              radius={2}
              fill={payload.contends ? 'var(--accent)' : 'var(--line-strong)'}
            />
          )}
        >
          <LabelList
            dataKey={caption}
            content={({ x, y, value }) => (
              <text x={Number(x) + 2} y={Number(y) - 6} fill="var(--ink)" fontSize={12}>
                {value}
              </text>
            )}
          />
          <ErrorBar
            dataKey={({ success: { mean, low, high } }: Standing) => [mean - low, high - mean]}
            direction="x"
            width={3}
            stroke="var(--ink)"
            strokeWidth={1}
            isAnimationActive={false}
          />
        </Bar>
      </BarChart>
    </figure>
  );
}
