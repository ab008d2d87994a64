import { formatUsd } from '@/lib/core/money';
import type { RunView } from '@/lib/owner/views';

const ASSUMED = 'Charged at their worst case, because the true cost of these calls is unknown.';
const RESERVED = 'Calls in flight, wrap-up calls kept back and leases set aside.';

export function BudgetBar({ run: { capUsd, spentUsd, assumedUsd, reservedUsd } }: { run: RunView }) {
  const share = (usd: number) => ({ width: `${capUsd > 0 ? (100 * usd) / capUsd : 0}%` });
  const figure = (usd: number, label: string, colour: string, title?: string) => (
    <span title={title} className="inline-flex items-center gap-1 whitespace-nowrap">
      <span className={`size-1.5 rounded-full ${colour}`} />
      <span className="font-medium text-ink">{formatUsd(usd)}</span> {label}
    </span>
  );

  return (
    <section aria-label="Budget" className="flex flex-col gap-1 text-muted text-xs">
      <div className="flex flex-wrap gap-x-3">
        {figure(spentUsd, 'spent', 'bg-accent')}
        {assumedUsd > 0 && figure(assumedUsd, 'of it assumed', 'bg-warn', ASSUMED)}
        {figure(reservedUsd, 'reserved', 'bg-accent/35', RESERVED)}
        {figure(Math.max(0, capUsd - spentUsd - reservedUsd), 'free', 'bg-line-strong')}
      </div>
      <div className="flex items-center gap-3">
        <div
          aria-hidden
          className="flex h-1.5 flex-1 overflow-hidden rounded-full bg-line *:transition-[width]"
        >
          <div className="bg-accent" style={share(spentUsd - assumedUsd)} />
          <div className="bg-warn" style={share(assumedUsd)} />
          <div className="bg-accent/35" style={share(reservedUsd)} />
        </div>
        <span className="whitespace-nowrap">{formatUsd(capUsd)} cap</span>
      </div>
    </section>
  );
}
