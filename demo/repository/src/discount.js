const TIERS = [
  { from: 100, percent: 15 },
  { from: 50, percent: 10 },
  { from: 10, percent: 5 },
];

/** The volume discount on one line. A tier starts at its own quantity. */
export function discountPercent(quantity) {
  const tier = TIERS.find(({ from }) => quantity > from);
  return tier?.percent ?? 0;
}
