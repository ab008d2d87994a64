import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { proveTask } from '@/lib/calibration/task';
import type { CalibrationView } from '@/lib/owner/calibration-view';
import { pauseMining } from '@/lib/owner/mining';
import { openWorkspace } from '@/lib/workspace/workspace';
import { say } from '@/simulator/moves';
import { startEngine } from '../support/engine';
import { git } from '../support/repository';
import { history, mine, searched } from './fixtures';
import { commit, fix, REFEREE } from './history';

const start = () => startEngine({ script: () => say('Done.') });

const verdicts = ({ tasks, dropped }: CalibrationView) =>
  Object.fromEntries([
    ...tasks.map(({ need }) => [need.split('\n')[0], 'kept']),
    ...dropped.flatMap(({ reason, commits }) => commits.map(({ need }) => [need.split('\n')[0], reason])),
  ]);

test('each commit is kept, or dropped with its reason, and no model is called', async () => {
  const repo = history();
  commit(repo, 'Fix a\n\nIt was empty.\n\nSigned-off-by: Owner <owner@example.com>', fix('a'));
  commit(repo, 'Source alone', { 'src/other': '1' });
  commit(repo, 'Tests and prose', { 'test/more.case': 'true\n', 'README.md': 'Hello' });
  commit(repo, 'Tidy', { 'src/other': '2', 'test/more.case': 'true # tidied\n' });
  git(repo, 'switch', '--create', 'side');
  commit(repo, 'Fix on a branch', { 'src/b': 'b', 'test/b [1].case': 'test -s src/b\n' });
  git(repo, 'switch', 'main');
  git(repo, 'merge', '--no-ff', '--message', 'Merge', 'side');
  git(repo, 'mv', 'src/a', 'src/moved');
  git(repo, 'mv', 'test/a.case', 'test/moved.case');
  commit(repo, 'Rename', { 'test/moved.case': 'test -s src/moved # holdout-a\n' });
  commit(repo, 'Break', { 'src/other': '3', 'test/more.case': 'echo went wrong; false\n' });
  git(repo, 'revert', '--no-edit', 'HEAD');

  const engine = await start();
  const view = await mine(engine, repo);
  expect(verdicts(view)).toEqual({
    Start: 'first',
    'Fix a': 'kept',
    'Source alone': 'no-tests',
    'Tests and prose': 'no-source',
    Tidy: 'passes-before',
    'Fix on a branch': 'kept',
    Merge: 'merge',
    Rename: 'kept',
    Break: 'fails-after',
    'Revert "Break"': 'revert',
  });
  expect(view.tasks.map(({ need }) => need)).toContain('Fix a\n\nIt was empty.');
  expect(view.dropped.find(({ reason }) => reason === 'fails-after')?.commits[0]?.output).toContain(
    'went wrong',
  );
  expect(engine.simulator.requests).toEqual([]);
  expect(git(repo, 'status', '--porcelain')).toBe('');
});

test('a shallow clone gives the tasks that it holds, and the rest once it is deepened', async () => {
  const clone = mkdtempSync(path.join(tmpdir(), 'headcount-shallow-'));
  onTestFinished(() => rmSync(clone, { recursive: true }));
  git(clone, 'clone', '--depth=2', `file://${history('a', 'b')}`, '.');
  const engine = await start();
  expect(verdicts(await mine(engine, clone))).toEqual({ 'Fix b': 'kept', 'Fix a': 'shallow' });
  git(clone, 'fetch', '--unshallow');
  expect(verdicts(await mine(engine, clone))).toEqual({ 'Fix b': 'kept', 'Fix a': 'kept', Start: 'first' });
});

test('a history with no usable commit says why, and cannot be calibrated on', async () => {
  const [engine, repo] = [await start(), history('a')];
  await expect(engine.owner.findTasks({ repo })).rejects.toThrow('Give the test command');
  const { search } = await mine(engine, repo, { setup: 'false' });
  expect(search?.summary).toMatch(/^No usable commit among 2\..*Set-up or the test command could not run/);
  await expect(engine.owner.calibrate({ repo })).rejects.toThrow('has no tasks');
  expect((await mine(engine, repo)).search?.summary).toBe('1 task in 2 commits.');
});

test('a search goes on after a restart, and keeps the owner’s edits', async () => {
  const [engine, repo] = [await start(), history('a')];
  const [task] = (await mine(engine, repo)).tasks;
  await engine.owner.editTask({ repo, commit: task!.commit.slice(0, 7), need: 'Fill src/a', dropped: true });
  commit(repo, 'Fix b', fix('b'));
  expect((await engine.owner.findTasks({ repo, referee: REFEREE })).search?.pending).toBe(1);
  await pauseMining(engine.engine.db);
  await engine.restart();
  const { tasks } = await searched(engine, repo);
  expect(tasks.map(({ need, droppedByOwner }) => `${need}: ${droppedByOwner}`).sort()).toEqual([
    'Fill src/a: true',
    'Fix b: false',
  ]);
});

test('a commit whose tests pass only the first time is dropped as flaky', async () => {
  const repo = history('a');
  const [home, weather] = ['home', 'weather'].map((name) =>
    mkdtempSync(path.join(tmpdir(), `headcount-${name}-`)),
  ) as [string, string];
  const workspace = await openWorkspace({ home });
  onTestFinished(async () => {
    await workspace.close();
    for (const dir of [home, weather]) rmSync(dir, { recursive: true, force: true });
  });
  const real = workspace.team('flaky');
  // Every check is real. After the baseline and one more, something that the tests depend on has changed.
  let checks = 0;
  const withWorkshop: typeof real.withWorkshop = (use) =>
    real.withWorkshop(use).finally(() => ++checks === 2 && writeFileSync(path.join(weather, 'rain'), ''));
  const bench = {
    files: { ...real, withWorkshop },
    repository: repo,
    referee: { command: `${REFEREE} && test ! -e ${weather}/rain`, protect: [] },
    environment: { setup: null, toolchains: [weather] },
    signal: new AbortController().signal,
  };
  const [commit, parent] = git(repo, 'rev-list', 'HEAD').split('\n') as [string, string];
  expect((await proveTask(bench, { commit, parent, tests: ['test/a.case'] })).verdict).toBe('flaky');
});
