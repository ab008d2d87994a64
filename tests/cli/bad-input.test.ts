import { mkdirSync } from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { type Installation, install, openInstallation, PINNED } from '../support/installation';
import { git } from '../support/repository';

let headcount: Installation;

beforeAll(async () => {
  headcount = await openInstallation();
  mkdirSync(path.join(headcount.folder, 'plain'));
  git(headcount.folder, 'init', 'unborn');
});
afterAll(() => headcount.close());

test.each<[string[], RegExp]>([
  [['run', ''], /need is empty/],
  [['plan', '  \n'], /need is empty/],
  [['run', 'Fix it', '--repo', 'plain'], /plain.*not.* git repository/],
  [['run', 'Fix it', '--repo', 'missing'], /missing/],
  [['run', 'Fix it', '--repo', 'unborn'], /no commits/],
  [['run', 'Fix it', '--repo', ''], /--repo is empty/],
  [['run', 'Fix it', '--project', ''], /--project is empty/],
  [['queue', 'Fix it', '--after', ''], /--after is empty/],
  [['queue', 'Fix it', '--schedule', 'every day'], /does not have five fields/],
  [['project', 'remove', ''], /PROJECT is empty/],
  [['memory', '--repo', '', 'search', 'tax'], /--repo is empty/],
  [['memory', 'serach'], /Unknown command 'serach'. See `headcount memory --help`/],
  [['project', 'add'], /See `headcount project add --help`/],
  [['runs', '--limit', '0'], /limit must be a whole number from 1 to 1000/],
  [['runs', '--before', 'run_missing'], /no run run_missing/],
  [['audit', '--before', '99999999999'], /--before must be a whole number/],
  [['serve', '--host', ''], /--host is empty/],
  [['run', 'Fix it', '--model', 'claude-unknown'], /claude-unknown.*price/],
  [['run', 'Fix it', '--budget', 'abc'], /budget must be an amount/],
  [['run', 'Fix it', '--budget', '-1'], /budget must be an amount/],
  [['run', 'Fix it', '--budget', '0'], /budget must be an amount/],
  [['run', 'Fix it', '--width', '1.5'], /width must be a whole number/],
  [['run', 'Fix it', '--pattern', 'solo', '--width', '3'], /solo/i],
  [['run', 'Fix it', '--care', 'lots'], /care must be one of/],
  [['run', 'Fix it', '--seed', 'colour=red'], /NAME=VALUE/],
  [['run', 'Fix it', '--seed', 'budget=abc'], /budget must be an amount/],
  [['run', 'Fix it', '--bugdet', '1'], /Unknown option '--bugdet'.*--budget/],
  [['run', 'Fix', 'it'], /Too many arguments/],
  [['run'], /Missing required argument 'need'/],
  [['rnu'], /Unknown command 'rnu'/],
  [['show', 'run_missing'], /run_missing/],
  [['show', 'run_missing', '--wait'], /run_missing/],
  [['approve', 'card_missing'], /card_missing/],
  [['verdict', 'run_missing', 'maybe'], /pass, fail/],
  [['resume', 'run_missing', '--add', '-5'], /amount to add/],
  [['serve', '--port', '70000'], /--port must be a whole number/],
  [['serve', '--public-url', 'headcount.test'], /public URL/],
  [['worker'], /HEADCOUNT_DATABASE_URL/],
  [['payoff', 'import', 'missing.csv'], /Cannot read missing.csv/],
])('%j exits 2 with one message', async (args, message) => {
  const { exitCode, stderr, value } = await headcount.json(args);
  expect(stderr).toMatch(message);
  expect(stderr).not.toContain('\n');
  expect(value).toEqual({
    error: { kind: expect.stringMatching(/^(bad-input|not-found)$/), message: stderr },
  });
  expect(exitCode).toBe(2);
});

test('bad input leaves no run behind and calls no model', async () => {
  expect(await headcount.cli(['run', 'Fix it', '--repo', 'plain', '--yes'])).toMatchObject({
    exitCode: 2,
    stdout: '',
  });
  expect((await headcount.json(['runs'])).value).toEqual([]);
  expect(headcount.simulator.requests).toEqual([]);
});

test.each([
  ['rejected', 'sk-not-the-key'],
  ['missing', undefined],
])('a %s key is named with its cure, and never shown', async (_, key) => {
  const other = await install({ env: { ANTHROPIC_API_KEY: key } });
  const { exitCode, all } = await other.cli(['run', 'Answer me', ...PINNED, '--yes']);
  expect(exitCode).not.toBe(0);
  expect(all).toContain('ANTHROPIC_API_KEY');
  expect(all).not.toContain('sk-not-the-key');
});
