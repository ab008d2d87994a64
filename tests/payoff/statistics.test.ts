import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  type Interval,
  outlastsLuck,
  pairedDifference,
  unpairedDifference,
  wilson,
} from '@/lib/payoff/statistics';

const seeded = { seed: 4, numRuns: 500 };
const ends = ({ low, high }: Interval) => [low, high].map((end) => Number(end.toFixed(4)));
const times = (count: number, pair: [boolean, boolean]) => Array(count).fill(pair);

// The worked examples of Newcombe's two papers in Statistics in Medicine 17 (1998).
test.each([
  [81, 263, 0.2553, 0.3662],
  [15, 148, 0.0624, 0.1605],
  [0, 20, 0, 0.1611],
  [1, 29, 0.0061, 0.1718],
])('%i of %i has the published Wilson interval', (successes, trials, low, high) => {
  expect(ends(wilson(successes, trials))).toEqual([low, high]);
});

test.each([
  [56, 70, 48, 80, 0.0524, 0.3339],
  [9, 10, 3, 10, 0.1705, 0.809],
  [5, 56, 0, 29, -0.0381, 0.1926],
  [10, 10, 0, 20, 0.6791, 1],
])('%i of %i minus %i of %i has the published interval', (a, m, b, n, low, high) => {
  expect(ends(unpairedDifference(wilson(a, m), wilson(b, n)))).toEqual([low, high]);
});

test('a paired difference adds one win to each side', () => {
  const pairs = [...times(14, [true, false]), ...times(4, [false, true]), ...times(80, [true, true])];
  // 15 and 5 of 100 give 0.1 ± 1.96 × √((0.2 − 0.01) / 100).
  expect(ends(pairedDifference(pairs))).toEqual([0.0146, 0.1854]);
  expect(pairedDifference(pairs).mean).toBeCloseTo(10 / 98);
});

test('a few tasks without a disagreement do not pass for certainty', () => {
  expect(pairedDifference(times(5, [true, true])).high).toBeGreaterThan(0.3);
});

test('no evidence rules nothing out', () => {
  expect([wilson(0, 0), pairedDifference([])].map(ends)).toEqual([
    [0, 1],
    [-1, 1],
  ]);
});

test('a lead that is enough alone is not enough as the best of twenty', () => {
  // 2.5 standard errors, where one look needs 1.96 and twenty need 3.02.
  const lead = { mean: 0.25, low: 0.25 - 0.196, high: 0.25 + 0.196 };
  expect([outlastsLuck(lead, 1), outlastsLuck(lead, 20)]).toEqual([true, false]);
});

test('a rate lies within its interval, which narrows as trials grow', () => {
  fc.assert(
    fc.property(fc.nat(500), fc.nat(500), (passes, fails) => {
      fc.pre(passes + fails > 0);
      const { low, mean, high } = wilson(passes, passes + fails);
      expect([0, low, mean, high, 1]).toEqual([0, low, mean, high, 1].sort((a, b) => a - b));
      const more = wilson(2 * passes, 2 * (passes + fails));
      expect(more.high - more.low).toBeLessThan(high - low);
    }),
    seeded,
  );
});

test('swapping the sides mirrors a paired difference, which lies within its interval', () => {
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.boolean(), fc.boolean()), { maxLength: 60 }), (pairs) => {
      const { low, mean, high } = pairedDifference(pairs);
      expect(pairedDifference(pairs.map(([a, b]) => [b, a])).low).toBeCloseTo(-high);
      expect(low <= mean && mean <= high).toBe(true);
    }),
    seeded,
  );
});

test('the paired interval covers the true difference at least 94 times in 100', () => {
  const TASKS = 40;
  const [win, loss] = [0.2, 0.1];
  const choose = (n: number, k: number): number => (k === 0 ? 1 : (choose(n - 1, k - 1) * n) / k);
  let coverage = 0;
  for (let wins = 0; wins <= TASKS; wins++) {
    for (let losses = 0; wins + losses <= TASKS; losses++) {
      const ties = TASKS - wins - losses;
      const pairs = [
        ...times(wins, [true, false]),
        ...times(losses, [false, true]),
        ...times(ties, [true, true]),
      ];
      const { low, high } = pairedDifference(pairs);
      const ways = choose(TASKS, wins) * choose(TASKS - wins, losses);
      if (low <= win - loss && win - loss <= high)
        coverage += ways * win ** wins * loss ** losses * (1 - win - loss) ** ties;
    }
  }
  expect(coverage).toBeGreaterThan(0.94);
  expect(coverage).toBeLessThan(0.98);
});
