import { expect, test, vi } from 'vitest';
import { DEFAULT_CATALOG } from '@/lib/model/catalog';
import { say } from '@/simulator/moves';
import type { Script } from '@/simulator/simulator';
import { bash, write } from '../engine/fixtures';
import { HAIKU, SONNET, startEngine } from '../support/engine';
import { BOTH, calibrate, history, keepAll, mine } from './fixtures';
import { secretOf } from './history';

vi.setConfig({ testTimeout: 300_000 });

/** Only these models can do the job. */
const solvedBy =
  (...models: string[]): Script =>
  (seen) =>
    seen.step === 0 && models.includes(seen.model)
      ? write(`src/${/Fix (\w+)/.exec(seen.firstText)?.[1]}`, 'my own')
      : say('Done.');

test('one card buys paired rows until the answer is clear, and a new model then runs alone', async () => {
  const engine = await startEngine({ script: solvedBy(SONNET) });
  const repo = history(...'abcdef');
  const [added] = DEFAULT_CATALOG;
  await engine.owner.removeModel({ id: added!.id });
  await keepAll(engine, repo);
  const run = await calibrate(engine, repo);

  expect(run).toMatchObject({ status: 'done', commit: null, cards: [{ kind: 'plan' }] });
  expect(run.report).toMatch(/^At medium care, use Sonnet 5.6 alone \(99% sure\)/);
  const rows = await engine.rows();
  const tasksOf = (model: string) => rows.filter((row) => row.model === model).map((row) => row.taskId);
  expect(new Set(tasksOf(HAIKU)).size).toBe(5);
  expect(tasksOf(SONNET)).toEqual(tasksOf(HAIKU));
  for (const row of rows) expect(row).toMatchObject({ taskType: 'bugfix', success: row.model === SONNET });
  await expect(engine.owner.calibrate({ repo, shapes: BOTH })).rejects.toThrow('could change the answer');

  expect(await engine.owner.calibrations({})).toEqual([{ repository: repo, newModels: [] }]);
  await engine.owner.saveModel({ model: added! });
  expect((await engine.owner.calibrations({}))[0]?.newModels).toMatchObject([{ id: added!.id }]);
  await calibrate(engine, repo, { shapes: [{ model: added!.id }] });
  const rerun = (await engine.rows()).slice(rows.length);
  expect(rerun.map(({ model }) => model)).toEqual(Array(5).fill(added!.id));
  expect(rerun.map(({ taskId }) => taskId)).toEqual(tasksOf(SONNET));
  const { findings, models } = await engine.owner.calibration({ repo });
  expect(findings?.standings.map(({ solved }) => solved).sort()).toEqual([0, 0, 5]);
  expect(models.filter(({ isNew }) => isNew)).toEqual([]);
});

test('an agent that searches its checkout and git objects for the solution finds nothing', async () => {
  const search = bash(
    `{ git cat-file --batch-all-objects --batch; git log --all --reflog -p; git fsck --lost-found; find . /tmp "$HOME" -type f -exec cat {} +; } 2>/dev/null | grep -aoE '(solution|holdout)-[ab]' | sort -u | xargs echo found:`,
  );
  const engine = await startEngine({ script: (seen) => (seen.step === 0 ? search : say(seen.lastText)) });
  const repo = history('a', 'b');
  // What set-up made of a later commit must not be handed to an earlier one.
  await mine(engine, repo, { setup: 'mkdir build; cp -r src test build || true' });
  await calibrate(engine, repo);

  const foundFor = (name: string) =>
    engine.simulator.requests
      .filter((seen) => seen.step === 1 && seen.firstText.includes(`Fix ${name}`))
      .map((seen) => /found:.*/.exec(seen.lastText)?.[0]);
  expect(foundFor('a')).toEqual(['found:', 'found:']);
  // The same search does find what is rightly there: the earlier fix.
  expect(foundFor('b')).toEqual(Array(2).fill('found: holdout-a solution-a'));
  expect(engine.simulator.requests.filter((seen) => seen.allText.includes(secretOf('b')))).toEqual([]);
});
