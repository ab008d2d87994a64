import { expect, test } from 'vitest';
import type { PayoffRow } from '@/lib/payoff/row';
import { digest } from '@/lib/planner/digest';
import {
  daysAgo,
  modelsOf,
  NOW,
  onOtherTasks,
  planFor,
  record,
  seededRandom,
  simulate,
  solo,
} from './fixtures';

const forecast = (model: string, rows: PayoffRow[]) => planFor({ care: 'high', pins: solo(model) }, rows);
const chanceOf = (model: string, rows: PayoffRow[]) => forecast(model, rows).chance.mean;

test('measured rows outweigh the prior that a dearer model is better', () => {
  const rows = [
    ...record(solo('small'), 95, 100, 0.02),
    ...record(solo('medium'), 60, 100, 0.4),
    ...record(solo('large'), 60, 100, 1.2),
  ];
  const plan = planFor({ care: 'max' }, rows);
  expect(plan).toMatchObject({ model: 'small', rows: 100 });
  expect(plan.chance.mean).toBeCloseTo(0.95, 1);
});

test('the interval narrows as rows arrive', () => {
  const widthAt = (tasks: number) => {
    const { low, high } = forecast('medium', record(solo('medium'), 0.7 * tasks, tasks, 0.3)).chance;
    return high - low;
  };
  expect(widthAt(10)).toBeLessThan(widthAt(0));
  expect(widthAt(1000)).toBeCloseTo(0.057, 2);
});

test('old rows fade beside new ones', () => {
  const withOld = (days: number) => [
    ...record(solo('medium'), 20, 100, 0.3, { at: daysAgo(days) }),
    ...onOtherTasks(record(solo('medium'), 90, 100, 0.3, { at: NOW }), 'new'),
  ];
  expect(chanceOf('medium', withOld(0))).toBeCloseTo(0.55, 1);
  expect(chanceOf('medium', withOld(90))).toBeCloseTo((10 + 90) / 150, 1);
  expect(chanceOf('medium', withOld(900))).toBeCloseTo(0.9, 1);
});

test('a new task type borrows what a model showed on others', () => {
  const elsewhere = (passes: number) =>
    ['feature', 'tests'].flatMap((taskType) => [
      ...record(solo('small'), passes, 100, 0.02, { taskType }),
      ...record(solo('medium'), 75, 100, 0.4, { taskType }),
    ]);
  expect(chanceOf('small', elsewhere(95))).toBeGreaterThan(chanceOf('small', []) + 0.1);
  expect(chanceOf('small', elsewhere(10))).toBeLessThan(chanceOf('small', []) - 0.1);
  expect(forecast('small', elsewhere(95)).reasons.join()).toContain('borrows');
});

test('a new model borrows how hard and how dear the task type was for others', () => {
  const rows = record(solo('medium'), 20, 100, 4);
  expect(chanceOf('large', rows)).toBeLessThan(chanceOf('large', []) - 0.2);
  expect(forecast('large', rows).expectedCostUsd).toBeGreaterThan(3 * forecast('large', []).expectedCostUsd);
});

test('a later rung is not marked down for meeting only the tasks that others failed', () => {
  const first = record(solo('small'), 140, 200, 0.02);
  const rescues = record(solo('large'), 170, 200, 1).slice(140);
  const asLaterRung = rescues.map((row) => ({ ...row, failedRungs: [solo('small')] }));
  const rows = [...first, ...asLaterRung];

  expect(chanceOf('large', [...first, ...onOtherTasks(rescues, 'new')])).toBeLessThan(0.6);
  expect(chanceOf('large', rows)).toBeGreaterThan(0.75);
  expect(chanceOf('large', asLaterRung)).toBeGreaterThan(0.65);
});

test('a rung is kept when it covers the failures before it, and dropped when it shares them', () => {
  const small = record(solo('small'), 140, 200, 0.02);
  const large = record(solo('large'), 196, 200, 2);
  const shares = record(solo('medium'), 140, 200, 0.4);
  const covers = shares.map((row, task) => ({ ...row, success: task >= 50 && task < 190 }));
  const ladderWith = (medium: PayoffRow[]) =>
    modelsOf(planFor({ care: 'high', hasReferee: true }, [...small, ...medium, ...large]));
  expect(ladderWith(covers)).toEqual(['small', 'medium', 'large']);
  expect(ladderWith(shares)).toEqual(['small', 'large']);
});

test('a blank cost is unknown, never free', () => {
  const known = record(solo('large'), 40, 50, 2);
  const blank = onOtherTasks(record(solo('large'), 400, 500, null), 'blank');
  expect(forecast('large', [...known, ...blank]).expectedCostUsd).toBeCloseTo(2, 1);
  expect(forecast('large', blank).expectedCostUsd).toBeCloseTo(forecast('large', []).expectedCostUsd);
});

test('a cost measured at one effort is scaled for another', () => {
  const rows = record(solo('medium'), 150, 200, 0.5, { effort: 'low' });
  const costAt = (care: 'light' | 'max') => planFor({ care, pins: solo('medium') }, rows).expectedCostUsd;
  expect(costAt('light')).toBeCloseTo(0.5, 1);
  expect(costAt('max')).toBeCloseTo(2, 1);
});

test('a digest refits only the task type that changed, and notices a correction or a new day', () => {
  const rows = [
    ...record(solo('medium'), 5, 10, 0.3, { at: NOW }),
    ...record(solo('medium'), 5, 10, 0.3, { taskType: 'feature' }),
  ];
  const before = digest(rows, NOW);
  const corrected = rows.map((row, at) => (at === 9 ? { ...row, success: true } : row));
  const after = digest(corrected, NOW);

  expect(after.get('feature')).toBe(before.get('feature'));
  expect(after).toEqual(digest(structuredClone(corrected), NOW));
  expect(digest(corrected, daysAgo(-90))).toEqual(digest(structuredClone(corrected), daysAgo(-90)));
});

test('rates are recovered from rows scattered over many shapes', () => {
  const random = seededRandom(3);
  const field = Array.from({ length: 12 }, (_, n) => ({
    shape: solo(`m${n}`),
    chance: 0.3 + n / 20,
    costUsd: 1,
  }));
  const rows = simulate(field, 3000, 3).filter(() => random() < 0.5);
  const measured = [...(digest(rows, NOW).get('bugfix')?.measured.values() ?? [])];
  for (const { shape, chance } of field) {
    expect(measured.find((each) => each.shape.model === shape.model)?.rate).toBeCloseTo(chance, 1);
  }
});

test('among very many rows, the newest still count at once, a new model’s too', () => {
  const many = [...record(solo('small'), 4000, 8000, 0.1), ...record(solo('medium'), 6000, 8000, 1)];
  const newest = [...record(solo('large'), 450, 500, 2), ...record(solo('small'), 0, 400, 0.3)];
  const rows = [...many, ...onOtherTasks(newest, 'new')];
  const evidence = digest(rows, NOW).get('bugfix')!;
  const [small, medium, large] = [...evidence.measured.values()];

  expect([small?.rows, medium?.rows, large?.rows]).toEqual([8400, 8000, 500]);
  expect(small?.rate).toBeCloseTo(4000 / 8400, 2);
  expect(small?.costUsd).toBeCloseTo(920 / 8400, 2);
  expect(medium).toMatchObject({ rate: expect.closeTo(0.75, 2), costUsd: expect.closeTo(1, 2) });
  expect(large?.rate).toBeCloseTo(0.9, 1);
  expect(evidence.sharedTasks[0]?.[large!.index]?.success).toBe(true);
  expect(evidence.sharedTasks[0]?.[small!.index]?.success).toBe(false);
});
