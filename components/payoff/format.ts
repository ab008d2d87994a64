import { formatModel, formatPercent, PATTERN_LABELS } from '@/components/ui/format';
import { formatUsd } from '@/lib/core/money';
import type { PayoffRow } from '@/lib/payoff/row';
import type { Interval } from '@/lib/payoff/statistics';

const patternLabels = new Map(Object.entries(PATTERN_LABELS));

type RowShape = Pick<PayoffRow, 'pattern' | 'model' | 'width'>;

/** An imported row may lack a width, or name a pattern that Headcount does not run. */
export const patternAndWidth = ({ pattern, width }: RowShape): string =>
  `${patternLabels.get(pattern) ?? pattern}${width && width > 1 ? ` ×${width}` : ''}`;

export const shapeLabel = (shape: RowShape): string =>
  `${patternAndWidth(shape)} · ${formatModel(shape.model)}`;

export const formatCount = (count: number): string => count.toLocaleString('en-US');
export const counted = (count: number, noun: string): string =>
  `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;

export const formatCost = (usd: number | null): string => (usd === null ? 'unknown' : formatUsd(usd));

export const formatRange = ({ low, high }: Pick<Interval, 'low' | 'high'>): string =>
  `${Math.round(low * 100)}–${formatPercent(high)}`;

const signed = new Intl.NumberFormat('en-US', {
  signDisplay: 'exceptZero',
  minimumFractionDigits: 1,
  maximumFractionDigits: 1,
});

/** A difference between two rates, in percentage points. */
export const formatPoints = (difference: number): string => signed.format(difference * 100).replace('-', '−');

export const payoffPath = (type: string): string => `/payoff?${new URLSearchParams({ type })}`;
