/** An estimate with its 95% interval. */
export interface Interval {
  mean: number;
  low: number;
  high: number;
}

const Z_95 = 1.959963984540054;

/** Wilson's score interval for a rate, which keeps its width at 0 of n and n of n. */
export function wilson(successes: number, trials: number): Interval {
  if (trials === 0) return { mean: 0.5, low: 0, high: 1 };
  const mean = successes / trials;
  const padded = trials + Z_95 ** 2;
  const centre = (successes + Z_95 ** 2 / 2) / padded;
  const margin = (Z_95 * Math.sqrt(successes * (1 - mean) + Z_95 ** 2 / 4)) / padded;
  return { mean, low: mean === 0 ? 0 : centre - margin, high: mean === 1 ? 1 : centre + margin };
}

/**
 * The first's success rate minus the second's, on the same tasks. Bonett and Price's interval adds
 * one win to each side, so that a few tasks without a disagreement do not pass for certainty.
 */
export function pairedDifference(pairs: [boolean, boolean][]): Interval {
  if (pairs.length === 0) return { mean: 0, low: -1, high: 1 };
  let wins = 0;
  let losses = 0;
  for (const [first, second] of pairs) {
    if (first && !second) wins++;
    if (second && !first) losses++;
  }
  const padded = pairs.length + 2;
  const centre = (wins - losses) / padded;
  const margin = Z_95 * Math.sqrt(((wins + losses + 2) / padded - centre ** 2) / padded);
  return {
    mean: (wins - losses) / pairs.length,
    low: Math.max(-1, centre - margin),
    high: Math.min(1, centre + margin),
  };
}

/** One rate minus another measured on other tasks: Newcombe's combination of two Wilson intervals. */
export function unpairedDifference(first: Interval, second: Interval): Interval {
  const mean = first.mean - second.mean;
  return {
    mean,
    low: mean - Math.hypot(first.mean - first.low, second.high - second.mean),
    high: mean + Math.hypot(first.high - first.mean, second.mean - second.low),
  };
}
