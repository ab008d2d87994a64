import { formatPercent } from '@/components/ui/format';
import type { Interval } from '@/lib/payoff/statistics';
import { formatRange } from './format';

export function Rate({ rate }: { rate: Interval }) {
  return (
    <>
      {formatPercent(rate.mean)} <span className="text-muted text-xs">{formatRange(rate)}</span>
    </>
  );
}
