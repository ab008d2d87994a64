import { probit, sampleVariance } from 'simple-statistics';

/** An estimate with its 95% interval. */
export interface Interval {
  mean: number;
  low: number;
  high: number;
}

/** Whether a task was solved or, if it was tried again and again, in what share of the tries. */
type Success = boolean | number;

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
export function pairedDifference(pairs: [Success, Success][]): Interval {
  if (pairs.length === 0) return { mean: 0, low: -1, high: 1 };
  let wins = 0;
  let losses = 0;
  for (const [first, second] of pairs) {
    const lead = Number(first) - Number(second);
    if (lead > 0) wins += lead;
    else losses -= lead;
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

/** Whether a lead stays above zero once we allow for having looked at many (Bonferroni's correction). */
export function outlastsLuck({ mean, low }: Interval, comparisons: number): boolean {
  const widening = probit(1 - 0.025 / comparisons) / probit(1 - 0.025);
  return mean - (mean - low) * widening > 0;
}

export const varianceOf = (values: number[]): number => (values.length < 2 ? 0 : sampleVariance(values));

export function normalInterval(mean: number, variance: number): Interval {
  const margin = Z_95 * Math.sqrt(variance);
  return { mean, low: mean - margin, high: mean + margin };
}
