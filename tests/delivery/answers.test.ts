import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { say, use } from '@/simulator/moves';
import { BROKEN, bash, brokenRepository, contentOf, FIXED, REFEREE, write } from '../engine/fixtures';
import { cast, openCard, startEngine } from '../support/engine';
import { git, writeFiles } from '../support/repository';
import { commit } from './commit';
import { fixes, mergeCards, offerIn, pathsIn, scratch } from './fixtures';

test('a result left as a branch touches no other branch, and its card takes no second answer', async () => {
  const headcount = await startEngine({ script: fixes });
  const repo = brokenRepository();
  const run = await headcount.run({ repo });
  const cardId = openCard(run, 'merge').id;
  git(repo, 'branch', 'mine');
  const publish = (branch: string) => headcount.owner.publish({ cardId, branch });
  await expect(publish('--force')).rejects.toThrow('cannot name a branch');
  await expect(publish('mine')).rejects.toThrow('already has a branch mine');

  expect(await publish('fix/sûm')).toMatchObject({
    status: 'done',
    mergedAs: null,
    delivery: { published: { branch: 'fix/sûm', pullRequest: null } },
  });
  expect(git(repo, 'rev-parse', 'fix/sûm^@')).toBe(offerIn(run).from);
  expect(git(repo, 'show', 'fix/sûm:sum.js')).toBe(FIXED.trim());
  expect([git(repo, 'show', 'mine:sum.js'), contentOf(repo, 'sum.js')]).toEqual([BROKEN.trim(), BROKEN]);
  await expect(headcount.owner.approve({ cardId })).rejects.toThrow('already approved');
  await expect(publish('another')).rejects.toThrow('already approved');
});

test('a pull request is pushed and opened through gh, and can be tried again when gh fails', async () => {
  const [bin, remote] = [scratch(), scratch()];
  const gh = `#!/bin/sh
cd "$(dirname "$0")"
[ -f signed-in ] || { echo 'You are not logged in' >&2; exit 4; }
printf '%s\\n' "$@" > arguments; cat > body
echo https://example.com/pull/7
`;
  writeFileSync(path.join(bin, 'gh'), gh, { mode: 0o755 });
  vi.stubEnv('PATH', `${bin}:${process.env.PATH}`);
  onTestFinished(() => void vi.unstubAllEnvs());

  const headcount = await startEngine({
    script: cast({ lead: [write('sum.js', FIXED), say('Closes #1, says @someone.')] }),
  });
  const repo = brokenRepository();
  const run = await headcount.run({ repo, referee: REFEREE, need: 'Fix $(sum) "now"' });
  const open = () =>
    headcount.owner.publish({ cardId: openCard(run, 'merge').id, branch: 'fix', pullRequest: true });
  await expect(open()).rejects.toThrow('no remote');
  git(remote, 'init', '--bare');
  git(repo, 'remote', 'add', 'origin', remote);
  git(repo, 'push', 'origin', 'main:fix');
  await expect(open()).rejects.toThrow('could not push');
  git(remote, 'branch', '-D', 'fix');
  await expect(open()).rejects.toThrow(/gh auth login.*not logged in/s);

  writeFiles(bin, { 'signed-in': '' });
  expect((await open()).delivery?.published?.pullRequest).toBe('https://example.com/pull/7');
  expect(git(remote, 'for-each-ref', '--format=%(objectname) %(refname)')).toBe(
    `${git(repo, 'rev-parse', 'fix')} refs/heads/fix`,
  );
  expect(contentOf(bin, 'arguments')).toContain('--head\nfix\n--base\nmain\n--title\nFix $(sum) "now"\n');
  expect(contentOf(bin, 'body')).toMatch(/: pass\..*\n {4}Closes #1/s);
  expect(contentOf(repo, 'sum.js')).toBe(BROKEN);
});

test('comments reach the head with the lines that they are on, and its answer is a fresh card', async () => {
  const headcount = await startEngine({
    script: cast({ lead: [write('sum.js', FIXED), say('Done.'), write('notes.md', 'Why.')] }),
  });
  const run = await headcount.run({ repo: brokenRepository(), referee: REFEREE });
  const cardId = openCard(run, 'merge').id;
  const onLine = (line: number) => ({ cardId, comments: [{ path: 'sum.js', line, text: 'Say why.' }] });
  await expect(headcount.owner.sendBack({ cardId })).rejects.toThrow('Say what should change');
  await expect(headcount.owner.sendBack(onLine(9))).rejects.toThrow('no line 9 in sum.js');

  await headcount.owner.sendBack({ ...onLine(1), text: 'Nearly.' });
  await expect(headcount.owner.sendBack(onLine(1))).rejects.toThrow('already denied');
  expect(pathsIn(await headcount.settled(run.id))).toEqual(['notes.md', 'sum.js']);
  expect(headcount.requestsOf('lead')[2]!.lastText).toContain(
    `Nearly.\n\nOn sum.js, line 1 (\`${FIXED.trim()}\`):\nSay why.`,
  );
});

test('the owner’s copy has nothing of an agent’s git, and commits handed back are checked and outlast more work', async () => {
  const plant = bash('mkdir -p .git/hooks; echo true > .git/hooks/pre-commit; git config alias.planted log');
  const headcount = await startEngine({
    script: cast({ lead: [write('sum.js', FIXED), plant, say('Done.'), write('more.txt', 'more')] }),
  });
  const repo = brokenRepository();
  const { id: runId } = await headcount.run({ repo, referee: REFEREE });
  await expect(headcount.owner.checkout({ runId, to: repo })).rejects.toThrow('new or empty folder');
  const { path: copy } = await headcount.owner.checkout({ runId, to: scratch() });
  expect([contentOf(copy, 'sum.js'), git(copy, 'status', '--porcelain')]).toEqual([FIXED, '']);
  expect(existsSync(path.join(copy, '.git/hooks'))).toBe(false);
  expect(contentOf(copy, '.git/config')).not.toContain('planted');
  expect(readdirSync(repo).sort()).toEqual(['.git', 'sum.js', 'test']);

  await expect(headcount.owner.handBack({ runId })).rejects.toThrow('no new commits');
  writeFiles(copy, { 'mine.txt': 'mine' });
  await expect(headcount.owner.handBack({ runId })).rejects.toThrow('uncommitted mine.txt');
  const mine = commit(copy, { 'mine.txt': 'mine' });
  const run = await headcount.owner.handBack({ runId });
  expect(mergeCards(run).map(({ status }) => status)).toEqual(['open', 'withdrawn']);
  expect(offerIn(run)).toMatchObject({ commit: mine, after: { commit: mine, result: 'pass' } });

  await headcount.owner.send({ runId, handle: 'lead', text: 'Add more.' });
  expect(pathsIn(await headcount.settled(runId))).toEqual(['mine.txt', 'more.txt', 'sum.js']);
});

test('commits on an agent’s copy that lacks held-out files are checked with them', async () => {
  const headcount = await startEngine({ script: fixes });
  const { id: runId } = await headcount.run({
    repo: brokenRepository(),
    referee: REFEREE,
    holdout: ['test/**'],
  });
  const { path: copy } = await headcount.owner.checkout({ runId, handle: 'lead' });
  commit(copy, { 'sum.js': 'exports.sum = () => 0;\n' });
  expect((await headcount.owner.checkout({ runId, handle: 'lead' })).path).toBe(copy);

  const run = await headcount.owner.handBack({ runId });
  expect([pathsIn(run), offerIn(run).after?.result]).toEqual([['sum.js'], 'fail']);
});

test('commits handed back before there is a result go to the agent whose work was copied', async () => {
  const ask = use('ask', { question: 'Go on?', options: ['yes', 'no'], recommendation: 'yes' });
  const headcount = await startEngine({
    script: cast({ lead: [write('sum.js', FIXED), ask] }),
  });
  const { id: runId } = await headcount.run({ repo: brokenRepository() });
  const copy = await headcount.owner.checkout({ runId });
  expect([copy.handle, contentOf(copy.path, 'sum.js')]).toEqual(['lead', FIXED]);
  commit(copy.path, { 'mine.txt': 'mine' });
  await headcount.owner.handBack({ runId });
  expect(pathsIn(await headcount.settled(runId))).toEqual(['mine.txt', 'sum.js']);
});
