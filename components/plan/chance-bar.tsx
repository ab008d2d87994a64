import { formatPercent } from '@/components/ui/format';
import type { Forecast } from '@/lib/planner/types';

/** The interval on a scale from never to always, with a dot at the estimate. */
export function ChanceBar({ chance: { mean, low, high } }: Pick<Forecast, 'chance'>) {
  return (
    <div aria-hidden className="relative mt-1.5 h-1 w-24 rounded-full bg-line">
      <div
        className="absolute h-full rounded-full bg-accent/40"
        style={{ left: formatPercent(low), width: formatPercent(high - low) }}
      />
      <div
        className="absolute -top-0.5 -ml-1 size-2 rounded-full bg-accent"
        style={{ left: formatPercent(mean) }}
      />
    </div>
  );
}
