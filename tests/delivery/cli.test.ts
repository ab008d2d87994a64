import { expect, test } from 'vitest';
import { brokenRepository, FIXED, fixesSum } from '../cli/broken-repository';
import { install, PINNED } from '../support/installation';
import { git } from '../support/repository';
import { commit } from './commit';
import { scratch } from './fixtures';

test('from the command line, work is reviewed, sent back, edited by the owner and left as a branch', async () => {
  const headcount = await install({ script: fixesSum });
  const [repo, cwd] = [brokenRepository(), scratch()];
  const printed = async (...args: string[]) => (await headcount.cli(args, { cwd })).stdout;
  const referee = ['--referee', 'node --test --test-reporter=tap'];
  const { value: run } = await headcount.json([
    'run',
    'Fix it',
    '--repo',
    repo,
    ...PINNED,
    ...referee,
    '--yes',
  ]);
  const cardId = run.cards[0].id;
  expect(await printed('review', cardId)).toContain(`+${FIXED.trim()}`);
  expect(await printed('tests', run.id)).toMatch(/1 newly passing:\n.*sum\.test\.mjs/);

  await printed('send-back', cardId, '--comment', 'sum.mjs:1: Why: tell me.');
  await printed('show', run.id, '--wait');
  expect(headcount.simulator.requests.at(-1)!.lastText).toMatch(/On sum\.mjs, line 1 .*\nWhy: tell me\./);

  const copy = (await printed('checkout', run.id, '--to', 'copy')).trim();
  commit(copy, { 'mine.txt': 'mine' });
  const { value: handedBack } = await headcount.json(['hand-back', run.id]);
  await printed('branch', handedBack.cards[0].id, 'fix');
  expect(git(repo, 'rev-parse', 'fix^{tree}')).toBe(git(copy, 'rev-parse', 'HEAD^{tree}'));
});
