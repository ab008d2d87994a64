import { formatUsd } from '@/lib/core/money';

export const formatCount = (count: number): string => count.toLocaleString('en-US');
export const counted = (count: number, noun: string): string =>
  `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;

export const formatCost = (usd: number | null): string => (usd === null ? 'unknown' : formatUsd(usd));

const signed = new Intl.NumberFormat('en-US', {
  signDisplay: 'exceptZero',
  minimumFractionDigits: 1,
  maximumFractionDigits: 1,
});

/** A difference between two rates, in percentage points. */
export const formatPoints = (difference: number): string => signed.format(difference * 100).replace('-', '−');

export const payoffPath = (type: string): string => `/payoff?${new URLSearchParams({ type })}`;
