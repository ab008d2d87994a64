/** The look that the charts share, from the page's colour tokens. */

export const AXIS = {
  tick: { fill: 'var(--muted)', fontSize: 11 },
  tickLine: false,
  stroke: 'var(--line-strong)',
} as const;

export const axisTitle = (value: string) =>
  ({ value, position: 'bottom', offset: 0, fill: 'var(--muted)', fontSize: 11 }) as const;

export const MARGIN = { top: 20, right: 20, bottom: 18, left: 0 };

/** Round percentages that cover the values. */
export function percentTicks(values: number[]): number[] {
  const [low, high] = [Math.min(...values) * 100, Math.max(...values) * 100];
  const step = [1, 2, 5, 10, 20, 25].find((size) => (high - low) / size <= 5) ?? 50;
  const first = Math.floor(low / step);
  const count = Math.ceil(high / step) - first + 1;
  return Array.from({ length: count }, (_, index) => ((first + index) * step) / 100);
}

/** The ends of an axis with these ticks. */
export const spanOf = (ticks: number[]): [number, number] => [Math.min(...ticks), Math.max(...ticks)];
