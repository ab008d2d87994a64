import { expect, test, vi } from 'vitest';
import { DEFAULT_CATALOG } from '@/lib/model/catalog';
import { say } from '@/simulator/moves';
import type { Script } from '@/simulator/simulator';
import { bash, write } from '../engine/fixtures';
import { HAIKU, openCard, SONNET, startEngine, type TestEngine } from '../support/engine';
import { history, keepAll, mine, secretOf } from './fixtures';

vi.setConfig({ testTimeout: 300_000 });

const BOTH = [{ model: HAIKU }, { model: SONNET }];

/** Only these models can do the job. */
const solvedBy =
  (...models: string[]): Script =>
  (seen) =>
    seen.step === 0 && models.includes(seen.model)
      ? write(`src/${/Fix (\w+)/.exec(seen.firstText)?.[1]}`, 'my own')
      : say('Done.');

async function calibrate(engine: TestEngine, repo: string, more: object = {}) {
  const { id: runId, cards } = await engine.owner.calibrate({ repo, shapes: BOTH, ...more });
  await engine.owner.approve({ cardId: cards[0]!.id });
  // A calibration is many runs' worth of work, so it gets longer than one.
  const isSettled = async () => (await engine.show(runId)).status !== 'running';
  await vi.waitUntil(isSettled, { timeout: 200_000, interval: 250 });
  return engine.show(runId);
}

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
  expect(rerun.map(({ model, taskId }) => [model, taskId])).toEqual(
    tasksOf(SONNET).map((id) => [added!.id, id]),
  );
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

test('a calibration holds at its cap, and goes on after a restart when money is added', async () => {
  const script: Script = (seen) => ({ ...say('Done.'), outputTokens: seen.model === SONNET ? 3000 : 10 });
  const engine = await startEngine({ script });
  const repo = history(...'abcd');
  await keepAll(engine, repo);
  const held = await calibrate(engine, repo, { budgetUsd: 0.11 });
  expect(held.status).toBe('held');
  expect(openCard(held, 'budget').detail).toMatchObject({ raisesCap: true });
  expect((await engine.owner.calibration({ repo })).run?.progress).toMatch(
    /^Task \d of at most 4, up to \d+ min left/,
  );

  await engine.restart();
  expect((await engine.approve(held, 'budget', { amountUsd: 5 })).status).toBe('done');
  expect(await engine.rows()).toHaveLength(8);
});
