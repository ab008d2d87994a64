import { Disclosure } from '@/components/ui/disclosure';
import { Meter } from '@/components/ui/meter';
import { Panel } from '@/components/ui/page';
import { Table, Td, Th } from '@/components/ui/table';
import { formatUsd } from '@/lib/core/money';
import type { Results } from '@/lib/owner/api';

type Shares = Results['spendBreakdown']['day'];

const largestOf = (shares: Shares): number => Math.max(...shares.map(({ spentUsd }) => spentUsd));

export function AgainstCap({ spentUsd, capUsd }: { spentUsd: number; capUsd: number | null }) {
  if (capUsd === null) return 'No cap';
  return (
    <>
      of a {formatUsd(capUsd)} cap <Meter value={spentUsd} max={capUsd} className="mt-1.5" />
    </>
  );
}

export function ShareTable({ title, shares }: { title: string; shares: Shares }) {
  const largest = largestOf(shares);
  return (
    <Table aria-label={`Spend by ${title.toLowerCase()}`}>
      <thead>
        <tr>
          <Th>{title}</Th>
          <Th numeric>Spent</Th>
        </tr>
      </thead>
      <tbody>
        {shares.map(({ name, spentUsd }) => (
          <tr key={name}>
            <Td className="w-full max-w-0">
              <p className="truncate">{name}</p>
              <Meter value={spentUsd} max={largest} className="mt-1" />
            </Td>
            <Td numeric>{formatUsd(spentUsd)}</Td>
          </tr>
        ))}
      </tbody>
    </Table>
  );
}

export function DayBars({ days }: { days: Shares }) {
  const largest = largestOf(days);
  return (
    <Panel className="flex flex-col gap-2 p-4">
      <p className="text-muted text-xs">By day. The dearest was {formatUsd(largest)}.</p>
      <div aria-hidden className="flex h-32 items-end gap-0.5 border-b sm:gap-1">
        {days.map(({ name, spentUsd }) => (
          <div
            key={name}
            title={`${name}: ${formatUsd(spentUsd)}`}
            className="flex h-full flex-1 items-end hover:bg-subtle"
          >
            <div
              className="w-full rounded-t-sm bg-accent"
              style={{ height: `${(100 * spentUsd) / (largest || 1)}%` }}
            />
          </div>
        ))}
      </div>
      <p aria-hidden className="flex justify-between text-muted text-xs">
        <span>{days.length - 1} days ago</span>
        <span>Today</span>
      </p>
      <Disclosure summary="As a table">
        <ShareTable title="Day" shares={days.filter(({ spentUsd }) => spentUsd > 0).reverse()} />
      </Disclosure>
    </Panel>
  );
}
