import fc from 'fast-check';
import { expect, test } from 'vitest';
import { messageFor } from '@/lib/workspace/delivery/message';
import { type Move, say } from '@/simulator/moves';
import { bash, brokenRepository, FIXED, write } from '../engine/fixtures';
import { cast, openCard, startEngine } from '../support/engine';
import { git } from '../support/repository';
import { offerIn } from './fixtures';

const FIX = write('sum.js', FIXED);
const TRAILER = /\n\nCo-authored-by: Headcount <.*>$/;

async function offered(moves: Move[], need = 'Please make sum add. It subtracts today.') {
  const [repo, headcount] = [brokenRepository(), await startEngine({ script: cast({ lead: moves }) })];
  const run = await headcount.run({ need, repo });
  const messageAt = (ref = 'HEAD') => git(repo, 'log', '-1', '--format=%B', ref).replace(TRAILER, '');
  return { headcount, run, repo, messageAt };
}

test('the commit has the message that the card showed, made from the need', async () => {
  const { headcount, run, messageAt } = await offered([FIX]);
  expect(offerIn(run).message).toMatch(/^make sum add\n\nIt subtracts today\.$/i);
  await headcount.approve(run, 'merge');
  expect(messageAt()).toBe(offerIn(run).message);
});

test.each([
  ['Add the operands in sum', /^Add the operands in sum$/],
  ['wip on the sum', /^make sum add/i],
])('an agent’s one commit, “%s”, lends its message only if that is fit to read', async (own, expected) => {
  const { run } = await offered([FIX, bash(`git commit -m "${own}" -a`)]);
  expect(offerIn(run).message).toMatch(expected);
});

test('the owner’s own message is used as typed', async () => {
  const { headcount, run, messageAt } = await offered([FIX]);
  const message = '--amend $(id) `id`\n\n# Not a comment.';
  await headcount.approve(run, 'merge', { message });
  expect(messageAt()).toBe(message);
});

test('work that is sent back, in its run or a later one, keeps the subject of its need', async () => {
  const moves = ['a', 'b'].flatMap((name) => [say('Done.'), write(`${name}.txt`, name)]);
  const { headcount, run, messageAt } = await offered([FIX, ...moves]);
  await headcount.owner.sendBack({ cardId: openCard(run, 'merge').id, text: 'Leave the rest alone.' });
  await headcount.deny(await headcount.settled(run.id), 'merge');
  const again = await headcount.owner.offerMerge({ runId: run.id });
  const next = await headcount.owner.sendBack({ cardId: openCard(again, 'merge').id, text: 'Add b.' });
  const revised = await headcount.approve(next, 'plan');
  expect(offerIn(revised).files.map(({ path }) => path)).toEqual(['a.txt', 'b.txt', 'sum.js']);
  await headcount.approve(revised, 'merge');
  expect(messageAt()).toMatch(/^make sum add\n/i);
});

test('the agents’ commits are not kept when they hide a secret, and one commit leaves it out', async () => {
  const { headcount, run, repo } = await offered([
    FIX,
    bash('echo KEY=sesame > .env; git add -A; git commit -m Fix; rm .env'),
  ]);
  const before = git(repo, 'rev-parse', 'HEAD');
  await expect(headcount.approve(run, 'merge', { keepCommits: true })).rejects.toThrow(
    /does not show: \.env/,
  );
  await headcount.approve(await headcount.show(run.id), 'merge');
  expect(git(repo, 'rev-list', `${before}..HEAD`).split('\n')).toHaveLength(1);
  expect(git(repo, 'log', '--all', '--patch')).not.toContain('sesame');
});

test('a small later commit leaves the message of the main one, and a small first one lends none', async () => {
  const commit = (lines: number, message: string) =>
    bash(`seq ${lines} > ${lines}.txt; git add -A; git commit -m "${message}"`);
  const revised = await offered([commit(9, 'Count up to nine'), commit(1, 'Address the review comments')]);
  expect(offerIn(revised.run).message).toBe('Count up to nine');
  const unfinished = await offered([commit(1, 'Count up to one'), bash('seq 9 > rest.txt')]);
  expect(offerIn(unfinished.run).message).toMatch(/^make sum add/i);
});

test('a message and the agents’ commits cannot both be had', async () => {
  const { headcount, run } = await offered([FIX]);
  await expect(headcount.approve(run, 'merge', { message: 'Mine', keepCommits: true })).rejects.toThrow(
    'not both',
  );
});

test.each([
  [
    'Give Layer a clear TypeError when its handler is not a function of any kind',
    'fix: give Layer a clear TypeError',
  ],
  [
    'Add a script that prints the version, and write me a report on its use',
    'fix: add a script that prints the version',
  ],
])('a long need is cut where a clause ends, and stands whole in the body: %s', (need, subject) => {
  const subjects = Array(20).fill('chore: keep to fifty characters');
  const [first, ...body] = messageFor(need, subjects, true).split('\n');
  expect([first, body.join(' ').trim()]).toEqual([subject, need]);
});

test('any need gives a subject of one short line', () => {
  const need = fc.array(fc.oneof(fc.lorem(), fc.constantFrom('\n', '. ', ' ', '?', '😀')), {
    maxLength: 200,
  });
  fc.assert(
    fc.property(need, (parts) => {
      const [subject, gap] = messageFor(`Fix ${parts.join('')}`, []).split('\n');
      expect(subject).toMatch(/^Fix.{0,97}$/u);
      expect(gap ?? '').toBe('');
    }),
    { seed: 1 },
  );
});
