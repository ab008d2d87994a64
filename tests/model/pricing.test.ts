import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fromUsd } from '@/lib/core/money';
import { DEFAULT_CATALOG, findModel } from '@/lib/model/catalog';
import { costOf, promptTokens, worstCase } from '@/lib/model/pricing';
import type { Usage } from '@/lib/model/types';
import { chargeNanos, TARIFFS } from '@/simulator/prices';

const sonnet = findModel(DEFAULT_CATALOG, 'claude-sonnet-5-6');
const haiku = findModel(DEFAULT_CATALOG, 'claude-haiku-5-5');
const none: Usage = { input: 0, output: 0, cacheWrite5m: 0, cacheWrite1h: 0, cacheRead: 0, usOnly: false };
const seeded = { seed: 7, numRuns: 1000 };

const price = fc.nat(50_000_000).map((millionths) => millionths / 1e6);
const tokens = fc.nat(80_000);
const listed = fc.constantFrom(...DEFAULT_CATALOG);
const edited = fc
  .record({ input: price, output: price, cacheWrite5m: price, cacheWrite1h: price, cacheRead: price })
  .map((prices) => ({ ...haiku, prices }));
const models = fc.oneof(listed, edited);
const usages = fc.record({
  input: tokens,
  output: tokens,
  cacheWrite5m: tokens,
  cacheWrite1h: fc.constant(0),
  cacheRead: tokens,
  usOnly: fc.boolean(),
});

test('each kind of token is charged at its own rate', () => {
  const usage = { ...none, input: 1, output: 10, cacheWrite5m: 100, cacheWrite1h: 1000, cacheRead: 10_000 };
  expect(costOf(sonnet, usage)).toBe(2000 + 100_000 + 250_000 + 4_000_000 + 1_000_000);
});

test('a long prompt, cache included, multiplies the whole request', () => {
  expect(costOf(haiku, { ...none, cacheRead: 100_000, output: 1000 })).toBe(fromUsd(0.0015));
  expect(costOf(haiku, { ...none, cacheRead: 100_000, input: 1, output: 1000 })).toBe(5 * 1_500_100);
});

test('US-only inference adds exactly a tenth, rounded up once', () => {
  expect(costOf(haiku, { ...none, input: 1, usOnly: true })).toBe(110);
  expect(costOf(haiku, { ...none, cacheWrite5m: 1, usOnly: true })).toBe(138);
  expect(costOf(haiku, { ...none, cacheWrite5m: 2, usOnly: true })).toBe(275);
});

test('the worst case is what an all-written, US-only, full-length call costs', () => {
  expect(worstCase(sonnet, 5000, 800)).toBe(
    costOf(sonnet, { ...none, cacheWrite5m: 5000, output: 800, usOnly: true }),
  );
});

test('no call within its bounds costs more than its worst case', () => {
  fc.assert(
    fc.property(models, usages, fc.nat(50), fc.nat(50), (model, usage, spareInput, spareOutput) => {
      const bound = worstCase(model, promptTokens(usage) + spareInput, usage.output + spareOutput);
      expect(costOf(model, usage)).toBeLessThanOrEqual(bound);
    }),
    seeded,
  );
});

test('a free model costs nothing at worst', () => {
  const prices = { input: 0, output: 0, cacheWrite5m: 0, cacheWrite1h: 0, cacheRead: 0 };
  expect(worstCase({ ...sonnet, prices }, 5000, 128_000)).toBe(0);
});

test("the simulator's own arithmetic agrees to the nanodollar", () => {
  fc.assert(
    fc.property(listed, usages, tokens, (model, short, cacheWrite1h) => {
      const usage = { ...short, cacheWrite1h };
      expect(costOf(model, usage)).toBe(chargeNanos(TARIFFS[model.id]!, usage, usage.usOnly));
    }),
    seeded,
  );
});
