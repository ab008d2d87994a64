import fc from 'fast-check';
import { average } from 'simple-statistics';
import { expect, test, vi } from 'vitest';
import type { PayoffRow } from '@/lib/payoff/row';
import { type ReplayReport, replay } from '@/lib/planner/replay';
import { type Contender, daysAgo, planFor, record, seededRandom, simulate, solo, team } from './fixtures';

const FIELD: Contender[] = [
  { shape: solo('large'), chance: 0.9, costUsd: 1.5 },
  { shape: solo('medium'), chance: 0.7, costUsd: 1 },
  { shape: solo('small'), chance: 0.7, costUsd: 0.05 },
  { shape: team('vote', 'medium'), chance: 0.7, costUsd: 3 },
];
const OPTIONS = { care: 'high', referee: true } as const;

const isOf = (row: PayoffRow, shape: { pattern: string; model: string }) =>
  row.pattern === shape.pattern && row.model === shape.model;
const attemptsOf = ({ tasks }: ReplayReport) => tasks.map((task) => task.attempts);

/** Files with missing cells and blank costs. */
const patchyFiles = fc.nat().map((seed) => {
  const random = seededRandom(seed);
  return simulate(FIELD, 40, seed)
    .filter(() => random() < 0.8)
    .map((row) => (random() < 0.2 ? { ...row, costUsd: null } : row));
});

const always = (check: (rows: PayoffRow[], options: Parameters<typeof replay>[1]) => Promise<void>) => {
  const options = fc.record({ care: fc.constant('high' as const), warm: fc.nat(15), referee: fc.boolean() });
  return fc.assert(fc.asyncProperty(patchyFiles, options, check), { seed: 7, numRuns: 30 });
};

test('a ladder solves as much as the strongest model, for far less', async () => {
  const { planner, strongest } = await replay(simulate(FIELD, 400, 1), OPTIONS);
  expect(strongest?.models).toEqual(['large']);
  expect(planner.solved).toBeGreaterThanOrEqual(strongest?.solved ?? Infinity);
  expect(planner.costPerSolvedUsd).toBeLessThan((strongest?.costPerSolvedUsd ?? 0) / 2);
});

test('it makes the choice that a plan makes from the same history', async () => {
  const history = simulate(FIELD, 200, 2);
  const unsolvable = FIELD.flatMap(({ shape }) => record(shape, 0, 1, 1, { taskId: 'next' }));
  for (const referee of [true, false]) {
    const { tasks } = await replay([...history, ...unsolvable], { ...OPTIONS, warm: 200, referee });
    expect(tasks[0]?.attempts).toEqual(planFor({ care: 'high', hasReferee: referee }, history).ladder);
  }
});

test('tasks are taken in the order they first appear, with the first quarter as history', async () => {
  const rows = [...record(solo('small'), 4, 8, 1).reverse(), ...record(solo('large'), 8, 8, 2)];
  const { warm, tasks } = await replay(rows, OPTIONS);
  expect(warm).toBe(2);
  expect(tasks.map((task) => task.taskId)).toEqual([5, 4, 3, 2, 1, 0].map((task) => `task-${task}`));
});

test('it attempts only recorded shapes, each once, and stops at a success or without a referee', async () => {
  await always(async (rows, options) => {
    for (const { taskId, attempts, solved } of (await replay(rows, options)).tasks) {
      const found = attempts.map((shape) => rows.find((row) => row.taskId === taskId && isOf(row, shape)));
      expect(found.map((row) => row?.success)).toEqual([...attempts.slice(1).map(() => false), solved]);
      expect(new Set(found).size).toBe(options.referee ? attempts.length : 1);
    }
  });
});

test('rows that it did not attempt have no effect on it', async () => {
  await always(async (rows, options) => {
    const report = await replay(rows, options);
    const attempted = new Map(report.tasks.map((task) => [task.taskId, task.attempts]));
    const tampered = rows.map((row) =>
      (attempted.get(row.taskId)?.some((shape) => isOf(row, shape)) ?? true)
        ? row
        : { ...row, success: !row.success, costUsd: 1000, at: daysAgo(-1000) },
    );
    expect((await replay(tampered, options)).tasks).toEqual(report.tasks);
  });
});

test('later tasks have no effect on earlier ones', async () => {
  await always(async (rows, options) => {
    const early = await replay(
      rows.filter((row) => Number(row.taskId.slice('task-'.length)) < 25),
      options,
    );
    expect((await replay(rows, options)).tasks.slice(0, early.tasks.length)).toEqual(early.tasks);
  });
});

test('it learns from its own attempts, and leaves a model that has stopped working', async () => {
  const rows = [...record(solo('small'), 20, 200, 0.1), ...record(solo('large'), 200, 200, 1)];
  const models = attemptsOf(await replay(rows, { ...OPTIONS, warm: 20, referee: false })).map(
    ([shape]) => shape?.model,
  );
  expect([models[0], models.at(-1)]).toEqual(['small', 'large']);
});

test('without a referee it takes a vote that truly wins, and none that only equals solo', async () => {
  const shareOfVotes = async (chance: number, seed: number) => {
    const votes = [3, 5, 9].map((width) => ({
      shape: team('vote', 'small', width),
      chance,
      costUsd: width / 100,
    }));
    const rows = simulate([{ shape: solo('small'), chance: 0.6, costUsd: 0.01 }, ...votes], 400, seed);
    const attempts = attemptsOf(await replay(rows, { ...OPTIONS, referee: false })).flat();
    return attempts.filter((shape) => shape.pattern === 'vote').length / attempts.length;
  };
  const mean = async (chance: number) =>
    average(await Promise.all(Array.from({ length: 30 }, (_, seed) => shareOfVotes(chance, seed))));
  expect(await mean(0.85)).toBeGreaterThan(0.95);
  expect(await mean(0.6)).toBeLessThan(0.05);
});

test('a blank cost leaves the cost per solved task unknown, and a blank width stays blank', async () => {
  const rows = record(team('ceo', 'small'), 4, 4, null, { width: null });
  const { tasks, planner, strongest } = await replay(rows, { ...OPTIONS, warm: 0 });
  expect(planner).toEqual({ tasks: 4, solved: 4, costUsd: 0, unknownCosts: 4, costPerSolvedUsd: null });
  expect(tasks[0]?.attempts).toEqual([{ pattern: 'ceo', model: 'small', width: null }]);
  expect(strongest).toBeNull();
});

test('a model whose costs are all blank is not taken for a free one', async () => {
  const rows = [
    ...record(solo('blank'), 100, 100, null),
    ...record(solo('small'), 100, 100, 0.1),
    ...record(solo('large'), 100, 100, 2),
  ];
  expect((await replay(rows, OPTIONS)).planner.unknownCosts).toBe(0);
});

test('an empty file and an impossible history are refused with the cure', async () => {
  await expect(replay([], OPTIONS)).rejects.toThrow(/no rows to replay/);
  await expect(replay(record(solo('small'), 1, 4, 1), { ...OPTIONS, warm: 5 })).rejects.toThrow(
    /from 0 to 4/,
  );
});

test('a ladder’s first rung is not called the strongest for having tried every task', async () => {
  const row = (model: string, taskId: number, success: boolean): PayoffRow => {
    return { ...solo(model), taskType: 'fix', taskId: `${taskId}`, success, costUsd: 1 };
  };
  const first = Array.from({ length: 10 }, (_, task) => row('small', task, task < 7));
  const second = [row('large', 7, true), row('large', 8, true), row('large', 9, false)];
  expect((await replay([...first, ...second], { ...OPTIONS, warm: 0 })).strongest?.models).toEqual(['large']);
});

test('other work gets its turn while a replay is under way', async () => {
  const otherWork = vi.fn();
  setImmediate(otherWork);
  await replay(simulate(FIELD, 20, 1), OPTIONS);
  expect(otherWork).toHaveBeenCalled();
});
