import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { MAX_SHAPES } from '@/lib/payoff/limits';
import { reportOn } from '@/lib/payoff/report';
import type { PayoffRow } from '@/lib/payoff/row';
import { AFTER_SMALL, row, tries, VOTE } from './fixtures';

const report = (...rows: PayoffRow[][]) => reportOn('bugfix', rows.flat());

function matchup(...rows: PayoffRow[][]) {
  const { comparisons, shapes } = report(...rows);
  const { verdict, against } = comparisons[0]!;
  return { verdict, ...against, model: shapes.find(({ id }) => id === against?.solo)?.model };
}

describe('a team against solo', () => {
  test('meets the best solo that its cost buys, not its own model nor a dearer one', () => {
    const result = matchup(
      tries(70, 100, { ...VOTE, costUsd: 3 }),
      tries(50, 100),
      tries(90, 100, { model: 'medium', costUsd: 2.5 }),
      tries(99, 100, { model: 'large', costUsd: 9 }),
    );
    expect(result).toMatchObject({
      model: 'medium',
      basis: 'equal-budget',
      verdict: 'worse',
      pairedTasks: 100,
    });
    expect(result.difference?.mean).toBeCloseTo(-0.2);
  });

  test.each([
    ['better', 70, 50, 100],
    ['level', 100, 100, 200],
    ['not-enough-evidence', 52, 50, 100],
    ['not-enough-evidence', 9, 0, 9],
  ])('is %s at %i against %i of %i', (verdict, team, solo, tasks) => {
    expect(matchup(tries(team, tasks, VOTE), tries(solo, tasks)).verdict).toBe(verdict);
  });

  test('is only promising when it may be the luckiest of many', () => {
    const [team, solo] = [tries(57, 100, VOTE), tries(50, 100)];
    const others = Array.from({ length: 19 }, (_, model) => tries(50, 100, { ...VOTE, model: `m${model}` }));
    expect([matchup(team, solo).verdict, matchup(team, solo, ...others).verdict]).toEqual([
      'better',
      'promising',
    ]);
  });

  test('is paired on shared tasks, so that easy tasks of its own earn it nothing', () => {
    const result = matchup(tries(20, 40, VOTE), tries(60, 60, VOTE, 'easy'), tries(20, 40));
    expect(result).toMatchObject({ pairedTasks: 40, difference: { mean: 0 } });
  });

  test('is unpaired when no task is shared', () => {
    expect(matchup(tries(56, 70, VOTE, 'other'), tries(48, 80))).toMatchObject({
      pairedTasks: null,
      difference: { low: expect.closeTo(0.0524, 3) },
    });
  });

  test('meets the cheapest solo when none is as cheap', () => {
    const solos = [tries(9, 20, { costUsd: 2 }), tries(19, 20, { model: 'large', costUsd: 9 })];
    expect(matchup(tries(9, 20, VOTE), ...solos)).toMatchObject({ model: 'small', basis: 'cheapest-solo' });
  });

  test('gets no verdict when its cost is unknown, or when no solo was tried', () => {
    const team = tries(95, 100, { ...VOTE, costUsd: null });
    expect(matchup(team, tries(5, 100))).toMatchObject({
      verdict: 'not-enough-evidence',
      basis: 'cost-unknown',
    });
    expect(report(team).comparisons).toMatchObject([{ verdict: 'not-enough-evidence', against: null }]);
  });

  test('is seldom called better when it only equals solo', () => {
    const flips = fc.array(fc.noBias(fc.boolean()), { minLength: 300, maxLength: 300 });
    const wrong = fc.sample(flips, { seed: 4, numRuns: 300 }).filter((outcomes) => {
      const shapes = [1, 3, 5, 7, 9].map((width) => tries(0, 60, width > 1 ? { ...VOTE, width } : {}));
      const rows = shapes.flat().map((each, index) => ({ ...each, success: outcomes[index]! }));
      return matchup(rows).verdict === 'better';
    });
    expect(wrong.length / 300).toBeLessThan(0.05);
  });
});

describe('a shape', () => {
  test('keeps tries after a failed rung out of its rate and cost', () => {
    const [shape] = report(tries(8, 10), tries(1, 5, { ...AFTER_SMALL, costUsd: 50 })).shapes;
    expect(shape).toMatchObject({
      rows: 10,
      success: { mean: 0.8 },
      costUsd: 1,
      afterFailure: { rows: 5, successes: 1 },
    });
  });

  test('counts a task once, however often it was tried', () => {
    const [shape] = report(Array(99).fill(row()), [row({ taskId: 'other', success: false })]).shapes;
    expect(shape).toMatchObject({ rows: 100, tasks: 2, success: { mean: 0.5 } });
  });

  test('takes a blank cost as unknown, never zero', () => {
    const [shape] = report([row({ costUsd: 4 }), row({ costUsd: null })]).shapes;
    expect(shape).toMatchObject({ costUsd: 4, unknownCosts: 1 });
  });

  test('is the same solo with a width of 1 or none', () => {
    expect(report([row(), row({ width: null })]).shapes).toMatchObject([{ width: 1, rows: 2 }]);
  });

  test('is on the frontier when it is well measured and nothing cheaper solves as much', () => {
    const { shapes } = report(
      tries(10, 20),
      tries(9, 20, { model: 'outdone', costUsd: 2 }),
      tries(18, 20, { model: 'large', costUsd: 5 }),
      tries(2, 2, { model: 'lucky', costUsd: 0.1 }),
    );
    expect(shapes.filter((shape) => shape.onFrontier).map((shape) => shape.model)).toEqual([
      'large',
      'small',
    ]);
  });

  test('lists its runs, newest first, but none that took place elsewhere', () => {
    const [shape] = report([
      row({ runId: 'old' }),
      row({ runId: 'new' }),
      row({ runId: 'far', imported: true }),
    ]).shapes;
    expect(shape?.sources).toMatchObject({ runs: [{ runId: 'new' }, { runId: 'old' }], importedRows: 1 });
  });

  test('is left out when too many others have more rows', () => {
    const many = Array.from({ length: MAX_SHAPES }, (_, model) => tries(1, 2, { model: `m${model}` }));
    const { shapes, shapesLeftOut } = report([row()], ...many);
    expect([shapesLeftOut, shapes.some((shape) => shape.model === 'small')]).toEqual([1, false]);
  });
});

test('predictions are judged in bands, against what happened', () => {
  const { calibration } = report(
    tries(30, 40, { predicted: 0.1 }),
    tries(2, 3, { predicted: 0.3 }),
    tries(20, 40, { predicted: 0.5 }),
    tries(20, 40, { predicted: 1 }),
    tries(5, 5),
  );
  expect(calibration.map(({ from, rows, verdict }) => [from, rows, verdict])).toEqual([
    [0, 40, 'too-wary'],
    [0.2, 3, 'not-enough-evidence'],
    [0.4, 40, 'on-target'],
    [0.8, 40, 'too-hopeful'],
  ]);
});

test('a report follows a corrected row, and a frontier that another shape has moved', () => {
  const rowsOf = (model: string, passes: number, costUsd: number) =>
    Array.from({ length: 10 }, (_, task) => ({
      ...{ taskType: 'fix', taskId: `${task}`, pattern: 'solo', model, width: 1 },
      ...{ success: task < passes, costUsd },
    }));
  const dear = rowsOf('dear', 8, 2);
  const before = reportOn('fix', dear);
  const after = reportOn('fix', [...dear, ...rowsOf('cheap', 9, 1)]);
  expect([before.shapes[0]?.onFrontier, after.shapes[1]?.onFrontier]).toEqual([true, false]);
  const corrected = dear.with(9, { ...dear[9]!, success: true });
  expect(reportOn('fix', corrected).shapes[0]?.success?.mean).toBe(0.9);
});
