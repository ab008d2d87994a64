import { renameSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { say } from '@/simulator/moves';
import { BROKEN, bash, brokenRepository, contentOf, FIXED, REFEREE, write } from '../engine/fixtures';
import { cast, HAIKU, openCard, startEngine } from '../support/engine';
import { tempDir } from '../support/folder';
import { git, writeFiles } from '../support/repository';
import { tempRepository } from '../workspace/support';

const fixer = () => startEngine({ script: cast({ lead: [write('sum.js', FIXED), say('Fixed.')] }) });

function commit(repository: string, files: Record<string, string>) {
  writeFiles(repository, files);
  git(repository, 'add', '--all');
  git(repository, 'commit', '-m', 'Change');
}

test('a run merges into trunk, in a folder with spaces and accents, with a submodule and a package referee', async () => {
  const repository = path.join(tempDir(), 'mes données, 1');
  const files = {
    'the café/sum.js': BROKEN,
    'the café/verify.sh': 'grep + sum.js && grep here ../my\\ lib/lib.txt',
  };
  renameSync(tempRepository(files, { branch: 'trunk' }), repository);
  const library = tempRepository({ 'lib.txt': 'here\n' });
  git(repository, '-c', 'protocol.file.allow=always', 'submodule', 'add', library, 'my lib');
  git(repository, 'commit', '-m', 'Add the library');

  const headcount = await startEngine({
    script: cast({
      lead: [write('the café/sum.js', FIXED), bash('cat "my lib/lib.txt" made; echo $GREETING')],
    }),
  });
  const { id } = await headcount.owner.saveProject({
    path: repository,
    setup: 'echo installed > made',
    variables: { GREETING: 'héllo' },
    packages: [{ path: 'the café/', command: 'sh verify.sh', timeoutMinutes: 1 }],
  });
  const run = await headcount.approve(await headcount.run({ projectId: id }), 'merge');

  expect(run).toMatchObject({ status: 'done', outcome: 'pass' });
  expect(run.referee).toMatchObject({
    command: "(cd 'the café' && sh verify.sh)",
    after: { output: expect.stringMatching(/^\[the café: pass]\n.*\nhere\n$/) },
  });
  expect(headcount.requestsOf('lead').at(-1)!.allText).toMatch(/here\s+installed\s+héllo/);
  expect(git(repository, 'show', 'trunk:the café/sum.js')).toBe(FIXED.trim());
  expect(git(repository, 'status', '--short')).toBe('');
});

test('a broken environment holds the run, climbs no ladder and writes no row, until the project is mended', async () => {
  const headcount = await fixer();
  const repository = brokenRepository();
  const { id } = await headcount.owner.saveProject({
    path: repository,
    setup: 'no-such-installer',
    referee: REFEREE,
  });
  const held = await headcount.run({ projectId: id, pins: { model: undefined }, seeds: { model: HAIKU } });
  expect(held.plan.ladder.length).toBeGreaterThan(1);
  expect(held.status).toBe('held');
  expect(JSON.stringify(openCard(held, 'retry'))).toContain('program no-such-installer');

  const stillHeld = await headcount.settled((await headcount.owner.resume({ runId: held.id })).id);
  expect(stillHeld).toMatchObject({ status: 'held', spentUsd: held.spentUsd });
  expect(headcount.requestsOf('lead')).toEqual([]);
  expect(await headcount.rows()).toEqual([]);

  await headcount.owner.saveProject({ id, setup: 'true' });
  const run = await headcount.settled((await headcount.owner.resume({ runId: held.id })).id);
  expect(await headcount.approve(run, 'merge')).toMatchObject({ status: 'done', outcome: 'pass' });
  expect(await headcount.rows()).toMatchObject([{ model: held.plan.model, success: true }]);
});

test('an agent that breaks set-up fails, and the run is not held', async () => {
  const headcount = await startEngine({
    script: cast({ lead: [write('sum.js', FIXED), write('deps.lock', 'garbled')] }),
  });
  const repository = brokenRepository({ 'deps.lock': 'sound' });
  await headcount.owner.saveProject({ path: repository, setup: 'grep sound deps.lock', referee: REFEREE });
  expect(await headcount.run({ repo: repository })).toMatchObject({ outcome: 'fail' });
  expect(await headcount.rows()).toMatchObject([{ success: false }]);
});

test('a project added by URL is brought up to date before each run, and its origin never changes', async () => {
  const headcount = await fixer();
  const origin = brokenRepository();
  const project = await headcount.owner.saveProject({ path: `file://${origin}`, referee: REFEREE });
  commit(origin, { 'later.txt': 'later' });
  await headcount.approve(await headcount.run({ projectId: project.id }), 'merge');
  expect(['sum.js', 'later.txt'].map((file) => contentOf(project.path, file))).toEqual([FIXED, 'later']);

  git(origin, 'branch', 'release/2');
  await headcount.approve(await headcount.run({ projectId: project.id, base: 'release/2' }), 'merge');
  expect(git(project.path, 'show', 'release/2:sum.js')).toBe(FIXED.trim());
  expect(git(origin, 'show', 'release/2:sum.js', 'main:sum.js')).toBe((BROKEN + BROKEN).trim());
});

test('a base is checked at submission, and a branch given as the base is the one merged into', async () => {
  const headcount = await fixer();
  const repo = brokenRepository();
  git(repo, 'branch', 'next');
  git(repo, 'tag', 'v1');
  commit(repo, { 'main-only.txt': '' });
  for (const base of ['nowhere', '--all', 'a\0b'])
    await expect(headcount.start({ repo, base })).rejects.toThrow('no branch, tag or commit');
  await expect(headcount.start({ base: 'next' })).rejects.toThrow('Give the repository too');
  expect(await headcount.owner.runs({})).toEqual([]);

  await headcount.approve(await headcount.run({ repo, base: 'next', referee: REFEREE }), 'merge');
  expect(git(repo, 'diff', '--name-only', 'v1', 'next')).toBe('sum.js');
  expect(contentOf(repo, 'sum.js')).toBe(BROKEN);

  const fromTag = await headcount.run({ repo, base: 'v1', referee: `${REFEREE} && test ! -e main-only.txt` });
  expect(openCard(fromTag, 'merge')).toMatchObject({ detail: { branch: 'main' } });
});
