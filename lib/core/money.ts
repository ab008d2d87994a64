/** Whole nanodollars: the cheapest token costs ten, and a double holds nine million dollars exactly. */
export type Money = number;

const NANOS_PER_USD = 1e9;

export const fromUsd = (usd: number): Money => Math.round(usd * NANOS_PER_USD);
export const toUsd = (money: Money): number => money / NANOS_PER_USD;

const cents = new Intl.NumberFormat('en-US', { style: 'currency', currency: 'USD' });
const fractionsOfCents = new Intl.NumberFormat('en-US', {
  style: 'currency',
  currency: 'USD',
  maximumFractionDigits: 4,
});

/** Small amounts keep four decimals, so that real spend never reads as $0.00. */
export const formatUsd = (usd: number): string =>
  (Math.abs(usd) < 0.1 ? fractionsOfCents : cents).format(usd);

export const formatMoney = (money: Money): string => formatUsd(toUsd(money));
