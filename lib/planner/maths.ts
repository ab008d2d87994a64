export const logistic = (logOdds: number): number => 1 / (1 + Math.exp(-logOdds));
export const logit = (chance: number): number => Math.log(chance / (1 - chance));

export const clamp = (value: number, low: number, high: number): number =>
  Math.min(high, Math.max(low, value));

export function sumBy<T>(items: Iterable<T>, amount: (item: T) => number): number {
  let total = 0;
  for (const item of items) total += amount(item);
  return total;
}

/** The first of the highest, so that ties never depend on anything but order. */
export function maxBy<T>(items: Iterable<T>, score: (item: T) => number): T | undefined {
  let best: { item: T; score: number } | undefined;
  for (const item of items) {
    const scored = { item, score: score(item) };
    if (!best || scored.score > best.score) best = scored;
  }
  return best?.item;
}

/** A mean that starts at `prior`, which counts as `priorWeight` rows, and moves as `weight` grows. */
export const shrink = (total: number, weight: number, prior: number, priorWeight: number): number =>
  (total + prior * priorWeight) / (weight + priorWeight);

export function entry<K, V>(map: Map<K, V>, key: K, create: () => V): V {
  const known = map.get(key);
  if (known !== undefined) return known;
  const created = create();
  map.set(key, created);
  return created;
}
