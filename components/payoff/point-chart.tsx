'use client';

import clsx from 'clsx';
import { X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { CartesianGrid, ErrorBar, Scatter, ScatterChart, type ScatterShapeProps, Tooltip } from 'recharts';
import { MARGIN } from '@/components/ui/chart-style';
import { IconButton } from '@/components/ui/icon-button';
import { Panel } from '@/components/ui/page';
import type { Sources } from '@/lib/payoff/sources';
import type { Interval } from '@/lib/payoff/statistics';
import { RunList } from './runs';

export interface Point {
  id: string;
  x: number;
  y: number;
  /** The interval on the measured axis. */
  interval: Interval;
  title: string;
  detail: string;
  colour: string;
  diamond?: boolean;
  /** Too few tasks to go by. */
  hollow?: boolean;
  sources: Sources;
}

interface PointChartProps {
  label: string;
  points: Point[];
  measured: 'x' | 'y';
  height: number;
  /** Beside the chart until a point is chosen. */
  aside: (choose: (id: string) => void) => ReactNode;
  /** Axes and reference lines. */
  children: ReactNode;
}

/** With more points than this, intervals fade so as not to bury them. */
const CROWD = 12;

function Caption({ point }: { point: Point }) {
  return (
    <div className="min-w-0 flex-1">
      <p className="font-medium">{point.title}</p>
      <p className="text-muted text-xs">{point.detail}</p>
    </div>
  );
}

function Mark({
  cx = 0,
  cy = 0,
  point,
  chosen,
}: {
  cx?: number;
  cy?: number;
  point: Point;
  chosen: boolean;
}) {
  const paint = {
    stroke: point.colour,
    strokeWidth: 1.5,
    fill: point.hollow ? 'var(--surface)' : point.colour,
  };
  return (
    <g transform={`translate(${cx} ${cy})`} className="cursor-pointer" data-point={point.title}>
      <circle r={8} fill="transparent" stroke={chosen ? 'var(--ink)' : 'none'} />
      {point.diamond ? <path d="M0-4.5 4.5 0 0 4.5-4.5 0Z" {...paint} /> : <circle r={3.5} {...paint} />}
    </g>
  );
}

/** Estimates with their intervals. Choosing a point lists its runs. */
export function PointChart({ label, points, measured, height, aside, children }: PointChartProps) {
  const [chosenId, choose] = useState<string | null>(null);
  const chosen = points.find((point) => point.id === chosenId);
  const reach = ({ interval: { mean, low, high } }: Point) => [mean - low, high - mean];
  return (
    <Panel className="grid md:grid-cols-[minmax(0,1fr)_17rem]">
      <figure aria-label={label} className="min-w-0 p-2 [&_*]:outline-none">
        <ScatterChart responsive width="100%" height={height} margin={MARGIN} accessibilityLayer={false}>
          <CartesianGrid stroke="var(--line)" />
          {children}
          <Tooltip
            cursor={false}
            isAnimationActive={false}
            content={({ payload: [hovered] }) =>
              hovered &&
              hovered.payload.id !== chosenId && (
                <Panel className="max-w-60 px-2.5 py-1.5 shadow-md">
                  <Caption point={hovered.payload} />
                </Panel>
              )
            }
          />
          <Scatter
            data={points}
            isAnimationActive={false}
            // A refresh draws the points afresh, which would lose a click that it came in the middle of.
            onMouseDown={({ payload }) => choose(payload.id)}
            shape={({ cx, cy, payload }: ScatterShapeProps) => (
              <Mark cx={cx} cy={cy} point={payload} chosen={payload.id === chosenId} />
            )}
          >
            <ErrorBar
              dataKey={reach}
              direction={measured}
              width={0}
              stroke="var(--muted)"
              strokeOpacity={points.length > CROWD ? 0.25 : 0.7}
              isAnimationActive={false}
            />
          </Scatter>
        </ScatterChart>
      </figure>
      <div className="relative max-md:border-t md:border-l">
        <div
          aria-live="polite"
          className={clsx('overflow-y-auto p-3 md:absolute md:inset-0', chosen && 'max-md:max-h-72')}
        >
          {chosen ? (
            <>
              <div className="mb-2 flex gap-2">
                <Caption point={chosen} />
                <IconButton label="Close the runs" onClick={() => choose(null)} Icon={X} />
              </div>
              <RunList sources={chosen.sources} />
            </>
          ) : (
            aside(choose)
          )}
        </div>
      </div>
    </Panel>
  );
}
