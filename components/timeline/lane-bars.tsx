import { memo } from 'react';
import type { Lane } from '@/lib/owner/runs/timeline';

const WIDTH = 1000;

/** A bar for each turn, over a mark for each charge. Two paths draw them all, however many there are. */
export const LaneBars = memo(function LaneBars({
  lane,
  scale,
}: {
  lane: Lane;
  scale: (at: number) => number;
}) {
  const x = (at: number) => Math.round(scale(at) * WIDTH);
  const turns = lane.turns.map(
    ({ from, to }) => `M${x(from)} 1H${Math.max(x(to), x(from) + 3)}V11H${x(from)}Z`,
  );
  const marks = new Set(lane.calls.map(({ at }) => `M${x(at)} 13V17`));
  return (
    <svg
      aria-hidden="true"
      viewBox={`0 0 ${WIDTH} 18`}
      preserveAspectRatio="none"
      className="h-4.5 w-full overflow-visible"
    >
      <path d={`M0 6H${WIDTH}`} className="stroke-line" />
      <path d={turns.join('')} className="fill-accent/70" />
      <path d={[...marks].join('')} vectorEffect="non-scaling-stroke" className="stroke-muted" />
    </svg>
  );
});
