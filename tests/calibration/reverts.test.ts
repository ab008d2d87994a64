import { expect, test } from 'vitest';
import { revertsOn } from '@/lib/calibration/reverts';
import { git } from '../support/repository';
import { history } from './fixtures';

test('a revert counts until it is itself reverted', async () => {
  const repo = history('a');
  const fixed = git(repo, 'rev-parse', 'HEAD');
  const isReverted = async () => (await revertsOn(repo, 'main')).has(fixed);
  for (const expected of [false, true, false, true]) {
    expect(await isReverted()).toBe(expected);
    git(repo, 'revert', '--no-edit', 'HEAD');
  }
});
