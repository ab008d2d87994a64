import fc from 'fast-check';
import { expect, test } from 'vitest';
import { CARES, PATTERNS } from '@/lib/core/words';
import type { PayoffRow } from '@/lib/payoff/row';
import { WIDTHS } from '@/lib/planner/shapes';
import type { PlanRequest } from '@/lib/planner/types';
import { CATALOG, daysAgo, planFor, solo } from './fixtures';

const SETTINGS = { seed: 7, numRuns: 250 };
const maybe = <T>(values: fc.Arbitrary<T>) => fc.option(values, { nil: undefined, freq: 2 });

const model = fc.constantFrom(...CATALOG.map(({ id }) => id));
const usd = fc.constantFrom(0.0001, 0.01, 0.3, 1, 7.77, 5000);
const steering = fc.record({
  pattern: maybe(fc.constantFrom(...PATTERNS)),
  model: maybe(model),
  width: maybe(fc.integer({ min: 1, max: 9 })),
  budgetUsd: maybe(usd),
});

function pinsAgree({ pins: { pattern, width }, hasReferee }: Pick<PlanRequest, 'pins' | 'hasReferee'>) {
  if (pattern === 'market' && !hasReferee) return false;
  return !pattern || !width || (width >= WIDTHS[pattern].least && width <= WIDTHS[pattern].most);
}

const requests = fc
  .record({
    care: fc.constantFrom(...CARES),
    hasReferee: fc.boolean(),
    hasRepository: fc.boolean(),
    pins: steering,
    seeds: steering,
    ceilingUsd: maybe(usd),
  })
  .filter(pinsAgree);

const histories = fc.array(
  fc.record({
    taskType: fc.constantFrom('bugfix', 'feature'),
    taskId: fc.nat(12).map(String),
    pattern: fc.constantFrom('solo', 'solo', 'ceo', 'vote', 'constructor'),
    model: fc.oneof(model, fc.constant('retired')),
    width: fc.constantFrom(null, 1, 3, 500),
    success: fc.boolean(),
    costUsd: fc.constantFrom(null, 0, 0.02, 0.5, 900),
    at: maybe(fc.integer({ min: -10, max: 5000 }).map(daysAgo)),
    failedRungs: maybe(fc.array(model.map(solo), { maxLength: 2 })),
  }),
  { maxLength: 80, size: 'max' },
);

const always = (check: (request: Partial<PlanRequest>, rows: PayoffRow[]) => void) =>
  fc.assert(fc.property(requests, histories, check), SETTINGS);

test('a pin is never overridden, on any rung', () => {
  always((request, rows) => {
    const plan = planFor(request, rows);
    const { pattern, model, width } = request.pins ?? {};
    for (const shape of [plan, ...plan.ladder]) {
      expect(shape).toMatchObject({
        pattern: pattern ?? shape.pattern,
        model: model ?? shape.model,
        width: width ?? shape.width,
      });
    }
  });
});

test('any budget gets a plan, capped at that budget or at what the manager can spare', () => {
  always((request, rows) => {
    const { pins, ceilingUsd = Infinity } = request;
    const { budgetUsd, expectedCostUsd } = planFor(request, rows);
    if (pins?.budgetUsd) expect(budgetUsd).toBe(Math.min(pins.budgetUsd, ceilingUsd));
    expect(budgetUsd).toBeGreaterThan(0);
    expect(budgetUsd).toBeLessThanOrEqual(ceilingUsd);
    expect(expectedCostUsd).toBeLessThanOrEqual(budgetUsd);
  });
});

test('the budget that a plan suggests buys all that an unlimited one would', () => {
  always((request, rows) => {
    const suggested = planFor(request, rows).moreWouldBuy?.match(/\$([\d,.]+) would buy/)?.[1];
    if (!suggested) return;
    const pins = { ...request.pins, budgetUsd: Number(suggested.replaceAll(',', '')) };
    expect(planFor({ ...request, pins, ceilingUsd: undefined }, rows).moreWouldBuy).toBeNull();
  });
});

test('the same input gives the same plan', () => {
  always((request, rows) => {
    expect(planFor(request, structuredClone(rows))).toEqual(planFor(request, rows));
  });
});

test('every forecast can be run, and reads as numbers and words', () => {
  always((request, rows) => {
    const plan = planFor(request, rows);
    for (const { chance, expectedCostUsd, ladder, pattern, width } of [
      plan,
      plan.solo ?? plan,
      ...plan.runnersUp,
    ]) {
      expect(0 <= chance.low && chance.low <= chance.mean && chance.mean <= chance.high).toBe(true);
      expect(chance.high).toBeLessThanOrEqual(1);
      expect(expectedCostUsd).toBeGreaterThanOrEqual(0);
      expect(pinsAgree({ pins: { pattern, width }, hasReferee: request.hasReferee === true })).toBe(true);
      if (!request.hasReferee) expect(ladder).toHaveLength(1);
    }
    expect(JSON.stringify(plan)).not.toMatch(/NaN|undefined|Infinity|∞|\[object/);
  });
});

test('a plan never blames a pin or a seed that is not there', () => {
  always((request, rows) => {
    const plan = planFor({ ...request, pins: { budgetUsd: request.pins?.budgetUsd }, seeds: {} }, rows);
    expect(JSON.stringify(plan)).not.toMatch(/a pin or a seed|pinned|the seed/i);
  });
});
