import { expect, test } from 'vitest';
import { lastWordsOn } from '@/lib/calibration/reverts';
import { git } from '../support/repository';
import { history } from './fixtures';
import { commit } from './history';

const lines = (...each: string[]) => ({ 'list.txt': `${each.join('\n')}\n` });

/** A repository with a change of two commits, which replaces `b` with `B` and adds `d`. */
function merged() {
  const repo = history();
  const base = commit(repo, 'Start', lines('a', 'b', 'c'));
  commit(repo, 'Shout', lines('a', 'B', 'c'));
  const work = commit(repo, 'Go on', lines('a', 'B', 'c', 'd'));
  const change = { base, commit: work, mergedAs: work };
  const isUndone = async () => (await lastWordsOn(repo, 'main', [change]))[0]?.isUndone;
  return { repo, change, isUndone };
}

test('a revert counts until it is itself reverted', async () => {
  const { repo, isUndone } = merged();
  for (const expected of [false, true, false, true]) {
    expect(await isUndone()).toBe(expected);
    git(repo, 'revert', '--no-edit', 'HEAD');
  }
});

test('a change undone by hand is noticed though its lines have moved, and so is its return', async () => {
  const { repo, isUndone } = merged();
  commit(repo, 'Add a title', lines('title', 'a', 'B', 'c', 'd'));
  expect(await isUndone()).toBe(false);
  commit(repo, 'Back it out', lines('title', 'a', 'b', 'c'));
  expect(await isUndone()).toBe(true);
  commit(repo, 'It was right after all', lines('title', 'a', 'B', 'c', 'd'));
  expect(await isUndone()).toBe(false);
});

test('later work on the same lines is no revert', async () => {
  const { repo, isUndone } = merged();
  commit(repo, 'Reword', lines('a', 'bee', 'c'));
  expect(await isUndone()).toBe(false);
});

test('a change that undoes an earlier commit is not undone by it', async () => {
  const { repo, change } = merged();
  const base = commit(repo, 'Break it', lines('a'));
  const work = commit(repo, 'Mend it', lines('a', 'B', 'c', 'd'));
  expect(await lastWordsOn(repo, 'main', [change, { base, commit: work, mergedAs: work }])).toMatchObject([
    { isUndone: false },
    { isUndone: false },
  ]);
});

test('a change whose commits are gone does not hide the revert of another', async () => {
  const { repo, change } = merged();
  const gone = { base: '1'.repeat(40), commit: '2'.repeat(40), mergedAs: '2'.repeat(40) };
  const undoer = commit(repo, 'Back it out', lines('a', 'b', 'c'));
  expect(await lastWordsOn(repo, 'main', [gone, change])).toEqual([null, { commit: undoer, isUndone: true }]);
});

test('work merged as one commit is followed by that commit, since the repository lacks its own', async () => {
  const repo = history();
  const base = commit(repo, 'Start', lines('a', 'b', 'c'));
  commit(repo, 'Meanwhile', { 'other.txt': 'theirs' });
  const change = { base, commit: '2'.repeat(40), mergedAs: commit(repo, 'Shout', lines('a', 'B', 'c')) };
  expect(await lastWordsOn(repo, 'main', [change])).toEqual([{ commit: change.mergedAs, isUndone: false }]);
  const undoer = commit(repo, 'Back it out', lines('a', 'b', 'c'));
  expect(await lastWordsOn(repo, 'main', [change])).toEqual([{ commit: undoer, isUndone: true }]);
});
