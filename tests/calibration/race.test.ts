import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findingsOf } from '@/lib/calibration/advice';
import { matchFor } from '@/lib/calibration/challenger';
import { Race } from '@/lib/calibration/race';
import type { Score } from '@/lib/calibration/types';
import { DEFAULT_CARE_VALUES } from '@/lib/planner/care';
import { shapeKey } from '@/lib/planner/shapes';

const solo = (model: string) => ({ pattern: 'solo' as const, model, width: 1 });
const scores = (model: string, outcomes: string, costUsd: number): Score[] =>
  [...outcomes].map((mark, task) => ({
    task: `${task}`,
    shape: shapeKey(solo(model)),
    success: mark === '1',
    costUsd,
  }));
const field = (...models: string[]) => ({
  care: 'light' as const,
  careValues: DEFAULT_CARE_VALUES,
  entrants: models.map((model) => ({ shape: solo(model), label: model, capUsd: 1 })),
});

test('the cheap shape wins at light care and the strong one at high care, with the saving stated', () => {
  const findings = findingsOf(field('small', 'large'), [
    ...scores('small', '1111111000', 0.1),
    ...scores('large', '1111111111', 2),
  ]);
  expect(findings?.advice.map(({ use }) => use)).toEqual(['small', 'small', 'large', 'large', 'large']);
  expect(findings?.sentence).toBe(
    'At light care, use small (99% sure). Against large, the strongest solo, it saves $1.90 (95%) a task and solved 3 fewer of 10 tasks. More money is unlikely to change this.',
  );
  expect(findings?.advice[2]?.toSettle).toMatch(
    /^About \$\d+\.\d\d, for \d+ more tasks, should settle it against small/,
  );
});

test('a shape that was dropped after a few easy tasks is compared on those tasks alone', () => {
  const findings = findingsOf(field('slow', 'quick'), [
    ...scores('slow', '11111', 3),
    ...scores('quick', '1111100000', 1),
  ]);
  expect(findings?.advice.slice(0, 3).map(({ use }) => use)).toEqual(Array(3).fill('quick'));
});

test('thirty shapes that are well behind do not make a clear winner seem doubtful', () => {
  const others = Array.from({ length: 30 }, (_, index) =>
    scores(
      `other${index}`,
      [...'11100111001110011100'].map((_, at, all) => all[(at + index) % 20]).join(''),
      1,
    ),
  );
  const all = [...scores('best', '1'.repeat(20), 1), ...others.flat()];
  const race = new Race([...new Set(all.map(({ shape }) => shape))], all, 20);
  expect(race.leader).toBe(shapeKey(solo('best')));
  expect(race.sureness()).toBeGreaterThan(0.9);
});

test('three shapes with the same results are each the best about a third of the time', () => {
  const all = ['a', 'b', 'c'].flatMap((model) => scores(model, '1101001110', 1));
  expect(new Race([...new Set(all.map(({ shape }) => shape))], all, 20).sureness()).toBeCloseTo(1 / 3, 1);
});

test('a team that only equals its own model is not advised, whatever a success is worth', () => {
  const vote = { pattern: 'vote' as const, model: 'small', width: 5 };
  const votes = scores('small', '1101101110', 5).map((score) => ({ ...score, shape: shapeKey(vote) }));
  const terms = field('small');
  const entrants = [...terms.entrants, { shape: vote, label: 'vote', capUsd: 1 }];
  const findings = findingsOf({ ...terms, entrants }, [...scores('small', '1101101110', 1), ...votes]);
  expect(findings?.advice.map(({ use }) => use)).toEqual(Array(5).fill('small'));
});

test('shapes that share no task are not compared, and free ones are', () => {
  const apart = [...scores('a', '1', 0), ...scores('b', '01', 0).slice(1)];
  expect(findingsOf(field('a', 'b'), apart)).toBeNull();
  const free = findingsOf(field('a', 'b'), [...scores('a', '000000', 0), ...scores('b', '111111', 0)]);
  expect(free?.sentence).toMatch(/^At light care, use b \(99% sure\)/);
});

test('a race ends, tries nothing twice, and gives every shape five tasks first', () => {
  const attempt = fc.record({
    success: fc.constantFrom(true, false, null),
    costUsd: fc.nat(300).map((cents) => cents / 100),
  });
  const grids = fc.array(fc.array(attempt, { minLength: 3, maxLength: 3 }), { minLength: 5, maxLength: 20 });
  fc.assert(
    fc.property(grids, fc.constantFrom(1, 20, 300), (grid, successUsd) => {
      const seen: Score[] = [];
      const next = () =>
        new Race(['0', '1', '2'], seen, successUsd).remaining(Object.keys(grid), () => true)[0];
      for (let round = next(); round; round = next()) {
        const { task, shapes } = round;
        expect(seen.filter((score) => score.task === task && shapes.includes(score.shape))).toEqual([]);
        seen.push(...shapes.map((shape) => ({ task, shape, ...grid[Number(task)]![Number(shape)]! })));
      }
      expect(seen.filter(({ task }) => Number(task) < 5)).toHaveLength(15);
    }),
    { seed: 7, numRuns: 40 },
  );
});

test('a trial is offered only while the planner is unsure', () => {
  const forecast = (model: string, low: number, high: number): any => ({
    ...solo(model),
    ladder: [solo(model)],
    chance: { low, high },
    expectedCostUsd: 1,
  });
  const offered = (plan: object, rival: object) =>
    matchFor({ ...plan, runnersUp: [rival] } as any, { canRunMarket: false });
  expect(offered(forecast('a', 0.5, 0.9), forecast('b', 0.4, 0.8))).toMatchObject({
    added: { model: 'b' },
    extraUsd: 3,
  });
  expect(offered(forecast('a', 0.7, 0.9), forecast('b', 0.2, 0.6))).toBeNull();
  expect(offered(forecast('a', 0.8, 0.85), forecast('b', 0.79, 0.84))).toBeNull();
});
