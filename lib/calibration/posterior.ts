import { createHash } from 'node:crypto';
import { probit } from 'simple-statistics';
import { clamp, sumBy } from '@/lib/planner/maths';
import type { Measure, Reading } from './readings';

// Going up in price, each shape's chance is that of the one before, plus a step, plus a quirk of its own.
// A step is often next to nothing and sometimes large, and more often up than down. The results choose among
// many guesses at the sizes, so shapes that look alike lend each other evidence and those that differ do not.

/** Medians, in chance, and the spread of their logs. A step is for a price that is e times the last. */
const USUAL_STEP = { size: 0.04, spread: 1 };
const QUIRK = { size: 0.03, spread: 1.2 };
/** How far each step may be from the project's usual one. */
const STEP_SPREAD = 0.7;
/** A step's mean, against its standard deviation. */
const RISE = 0.6;
const GUESSES = 200;
export const DRAWS = 1000;
const UNBOUNDED = 1e6;
const LEAST_COST_USD = 0.01;
const UNKNOWN: Measure = { mean: 0.5, variance: 1 };

let normals: Float64Array | undefined;

/** The same standard normal numbers every time, since a pattern must give the same effects for the same state. */
function fixedNoise(): () => number {
  const count = 50_021;
  normals ??= Float64Array.from(
    new Uint16Array(new Uint8Array(createHash('shake256', { outputLength: 2 * count }).digest()).buffer),
    (bits) => probit((bits + 0.5) / 2 ** 16),
  );
  const table = normals;
  let at = 0;
  return () => table[at++ % count] ?? 0;
}

interface Link {
  success: Measure;
  /** The root of the log of its price over the price before. */
  reach: number;
}

/** A Kalman filter up the chain, for one guess at the sizes of the steps and quirks. */
function filter(chain: Link[], noise: () => number) {
  const quirk = (QUIRK.size * Math.exp(QUIRK.spread * noise())) ** 2;
  const usualStep = USUAL_STEP.size * Math.exp(USUAL_STEP.spread * noise());
  let { mean, variance } = UNKNOWN;
  let logLikelihood = 0;
  const levels = chain.map(({ success, reach }) => {
    const size = usualStep * reach * Math.exp(STEP_SPREAD * noise());
    const step = { mean: RISE * reach * size, variance: size ** 2 };
    mean += step.mean;
    variance += step.variance;
    const miss = success.mean - mean;
    const spread = variance + quirk + success.variance;
    logLikelihood -= (miss ** 2 / spread + Math.log(spread)) / 2;
    mean += (variance / spread) * miss;
    variance *= 1 - variance / spread;
    return { mean, variance, step, success };
  });
  return { quirk, levels, logLikelihood };
}

/** A draw of what two independent measures say together. */
function drawBetween(mean: number, variance: number, other: number, otherVariance: number, noise: number) {
  const gain = variance / (variance + otherVariance);
  return mean + gain * (other - mean) + Math.sqrt(gain * otherVariance) * noise;
}

/** For each shape, its worth in each of `DRAWS` equally likely worlds. */
export function drawWorth(readings: Reading[], successUsd: number, solosIn: (shape: string) => number) {
  const noise = fixedNoise();
  // A team is placed by the price of one member: its width has to be earned.
  const shapes = readings
    .map((reading) => ({
      ...reading,
      logPrice: Math.log(Math.max(LEAST_COST_USD, reading.costUsd.mean / solosIn(reading.shape))),
      worth: new Float64Array(DRAWS),
    }))
    .sort((a, b) => a.logPrice - b.logPrice);
  const chain = shapes.map(({ success, logPrice }, at) => ({
    success,
    reach: Math.sqrt(logPrice - (shapes[at - 1]?.logPrice ?? logPrice)),
  }));

  const guesses = Array.from({ length: GUESSES }, () => filter(chain, noise));
  const peak = Math.max(...guesses.map(({ logLikelihood }) => logLikelihood));
  const total = sumBy(guesses, ({ logLikelihood }) => Math.exp(logLikelihood - peak));
  // Each guess gets draws in proportion to its likelihood. A draw goes back down the chain.
  let [draw, due] = [0, 0];
  for (const { quirk, levels, logLikelihood } of guesses) {
    due += (DRAWS * Math.exp(logLikelihood - peak)) / total;
    for (; draw + 0.5 < due; draw++) {
      let above = 0;
      let aboveVariance = UNBOUNDED;
      for (let at = levels.length - 1; at >= 0; at--) {
        const own = levels[at];
        const shape = shapes[at];
        if (!own || !shape) continue;
        const level = drawBetween(own.mean, own.variance, above, aboveVariance, noise());
        const chance = drawBetween(level, quirk, own.success.mean, own.success.variance, noise());
        const costUsd = shape.costUsd.mean + Math.sqrt(shape.costUsd.variance) * noise();
        shape.worth[draw] = successUsd * clamp(chance, 0, 1) - costUsd;
        above = level - own.step.mean;
        aboveVariance = own.step.variance;
      }
    }
  }
  return new Map(shapes.map(({ shape, worth }) => [shape, worth]));
}
