import { expect, test } from 'vitest';
import { reportOn } from '@/lib/payoff/report';
import type { PayoffRow } from '@/lib/payoff/row';
import { AFTER_SMALL, row, tries } from './fixtures';

const saving = (...rows: PayoffRow[][]) => reportOn('bugfix', rows.flat()).saving!;
const LARGE = { model: 'large', costUsd: 5 };

/** Twenty runs: small solves fifteen, and large the five that it failed. */
const ladders = tries(15, 20, { planningUsd: 0.25 }).flatMap((first) => {
  const run = { taskId: first.taskId, runId: `run-${first.taskId}` };
  return [{ ...first, ...run }, ...(first.success ? [] : [row({ ...run, ...LARGE, ...AFTER_SMALL })])];
});

test('the saving is net of planning and failed rungs', () => {
  const result = saving(ladders, tries(19, 20, LARGE, 'other'));
  expect(result).toMatchObject({
    tasks: 20,
    solved: 20,
    spent: { planningUsd: 5, failedRungsUsd: 5, lastRungsUsd: 40, totalUsd: 50 },
    strongest: { model: 'large', costUsd: 100, solved: expect.closeTo(19), savedUsd: { mean: 50 } },
    lacking: null,
  });
  // Fifteen tasks save $3.75 and five lose $1.25, so the margin is 1.96 × √(20 × 93.75 / 19).
  expect(result.strongest?.savedUsd.low).toBeCloseTo(50 - 19.47, 2);
});

test('the strongest model’s own cost on a task is used before its average', () => {
  const result = saving(ladders, tries(20, 20, LARGE), tries(20, 20, { ...LARGE, costUsd: 500 }, 'other'));
  expect(result.strongest?.costUsd).toBe(100);
});

test('a ladder that costs more than the strongest model shows a loss', () => {
  expect(saving(ladders, tries(20, 20, { ...LARGE, costUsd: 2 })).strongest?.savedUsd.mean).toBe(-10);
});

test('a model seen only after failures is no yardstick, and the cure is named', () => {
  expect(saving(ladders)).toMatchObject({ strongest: null, lacking: expect.stringMatching(/large.*Pin it/) });
});

test('a few runs are not enough evidence', () => {
  expect(saving(ladders.slice(0, 3), tries(20, 20, LARGE)).lacking).toContain('10 tasks run');
});

test('a market’s solo entrant is not paid for twice', () => {
  const market = [row({ runId: 'r' }), row({ runId: 'r', pattern: 'market', width: 3, costUsd: 3 })];
  expect(saving(market)).toMatchObject({ tasks: 1, spent: { totalUsd: 3 } });
});

test('a manager’s hires are not paid for twice', () => {
  const rows = [
    row({ taskId: 'need', pattern: 'manager', costUsd: 4 }),
    row({ taskId: 'part', pattern: 'manager', costUsd: 2 }),
    row({ taskId: 'piece' }),
  ];
  expect(saving(rows.map((each) => ({ ...each, runId: 'r' })))).toMatchObject({
    tasks: 1,
    spent: { totalUsd: 4 },
  });
});

test.each([
  ['a blank cost', [row({ costUsd: null })]],
  ['a missing rung', [row(AFTER_SMALL)]],
  ['tries that are no ladder', [row(), row(LARGE)]],
])('a task with %s is left out, and counted', (_, rows) => {
  const ofOneRun = rows.map((each) => ({ ...each, runId: 'r' }));
  expect(saving(ofOneRun)).toMatchObject({ tasks: 0, tasksLeftOut: 1, spent: { totalUsd: 0 } });
});

test('rows that come from no run claim no saving', () => {
  expect(saving(tries(5, 20), tries(20, 20, LARGE))).toBeNull();
});
