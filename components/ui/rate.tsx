import type { Interval } from '@/lib/payoff/statistics';
import { formatPercent, formatRange } from './format';

/** An estimate, with its interval beside it. */
export function Rate({ rate }: { rate: Interval }) {
  return (
    <span className="whitespace-nowrap">
      {formatPercent(rate.mean)} <span className="font-normal text-muted text-xs">{formatRange(rate)}</span>
    </span>
  );
}
