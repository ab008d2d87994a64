import { expect, test } from 'vitest';
import { describeCards } from '@/lib/cli/views/card';
import { say } from '@/simulator/moves';
import { bash, brokenRepository, contentOf, FIXED, REFEREE, write } from '../engine/fixtures';
import { cast, eventually, openCard, startEngine } from '../support/engine';
import { git, writeFiles } from '../support/repository';
import { fixes, offerIn, pathsIn } from './fixtures';

const FIX = write('sum.js', FIXED);

test('denied work is not in its member’s next card, and the member is told', async () => {
  const headcount = await startEngine({ script: cast({ lead: [FIX, say('Done.'), write('a.txt', 'a')] }) });
  const run = await headcount.deny(await headcount.run({ repo: brokenRepository() }), 'merge', 'Not now.');
  const next = await headcount.owner.send({ runId: run.id, handle: 'lead', text: 'Write a.txt.' });
  expect(pathsIn(await headcount.approve(next, 'plan'))).toEqual(['a.txt']);
  expect(headcount.simulator.requests.at(-1)!.allText).toContain("denied your team's last work: Not now.");
});

test('the work of a stopped run can be sent back, and goes on from where it was', async () => {
  const headcount = await startEngine({
    script: cast({ lead: [write('a.txt', 'a'), bash('sleep 600'), FIX] }),
  });
  const repo = brokenRepository();
  const { id: runId } = await headcount.start({ repo, referee: REFEREE });
  await eventually(async () => expect((await headcount.show(runId)).agents[0]!.activity).toContain('sleep'));
  await headcount.owner.stop({ runId });
  const offer = await eventually(() => headcount.owner.offerMerge({ runId }));
  const next = await headcount.owner.sendBack({ cardId: openCard(offer, 'merge').id });
  expect((await headcount.owner.cards({})).map(({ kind }) => kind)).toEqual(['plan']);
  const revised = await headcount.approve(next, 'plan');
  expect([revised.outcome, pathsIn(revised)]).toEqual(['pass', ['a.txt', 'sum.js']]);
  expect(headcount.simulator.requests.at(-1)!.allText).toMatch(/sent back[\s\S]*-1 == 5/);
});

test.each([
  ['vote', 'voter'],
  ['market', 'entrant'],
] as const)('the finished entry of a stopped %s can be offered', async (pattern, role) => {
  const waits = [bash('sleep 600')];
  const headcount = await startEngine({
    script: (seen) =>
      cast({ [`lead.${role}1`]: [FIX], [`lead.${role}2`]: waits, [`lead.${role}3`]: waits })(seen),
  });
  const repo = brokenRepository();
  const { id: runId } = await headcount.start({ repo, referee: REFEREE, pins: { pattern, width: 3 } });
  await eventually(async () => {
    const finished = (await headcount.show(runId)).traffic.filter(({ kind }) => kind === 'finished');
    expect(finished).toHaveLength(1);
  });
  await headcount.owner.stop({ runId });
  await headcount.approve(await eventually(() => headcount.owner.offerMerge({ runId })), 'merge');
  expect(contentOf(repo, 'sum.js')).toBe(FIXED);
});

test('a card whose work another run has merged says that nothing changed', async () => {
  const [repo, headcount] = [brokenRepository(), await startEngine({ script: fixes })];
  const [first, second] = [await headcount.run({ repo }), await headcount.run({ repo, need: 'Do it too.' })];
  const listed = describeCards(await headcount.owner.cards({}));
  for (const { id, need } of [first, second]) expect(listed).toMatch(new RegExp(`${id} in .+: ${need}`));

  await headcount.approve(first, 'merge');
  const { traffic } = await headcount.approve(second, 'merge');
  expect(traffic.map(({ text }) => text).join('\n')).toContain('had this work already');
});

test.each([
  ['reset', ['reset', '--hard', 'HEAD~1']],
  ['amended', ['commit', '--all', '--amend', '--no-edit']],
])('a merge that the owner has %s stays out of its member’s next job', async (_, undo) => {
  const headcount = await startEngine({ script: cast({ lead: [FIX, say('Done.'), write('a.txt', 'a')] }) });
  const repo = brokenRepository();
  const run = await headcount.approve(await headcount.run({ repo }), 'merge');
  writeFiles(repo, { 'sum.js': '// Mine.\n' });
  git(repo, ...undo);
  const next = await headcount.owner.send({ runId: run.id, handle: 'lead', text: 'Write a.txt.' });
  expect(pathsIn(await headcount.approve(next, 'plan'))).toEqual(['a.txt']);
  expect(headcount.simulator.requests.at(-1)!.allText).toContain('undone or rewritten');
});

test('a merge can be offered again only once it has been undone', async () => {
  const [repo, headcount] = [brokenRepository(), await startEngine({ script: fixes })];
  const { id: runId } = await headcount.approve(await headcount.run({ repo }), 'merge');
  await expect(headcount.owner.offerMerge({ runId })).rejects.toThrow('no saved work');
  git(repo, 'reset', '--hard', 'HEAD~1');
  await headcount.approve(await headcount.owner.offerMerge({ runId }), 'merge');
  expect(contentOf(repo, 'sum.js')).toBe(FIXED);
});

test('denied work that is offered again says so, and sent back, is said to be in the checkout', async () => {
  const headcount = await startEngine({ script: cast({ lead: [write('.env', 'KEY=sesame\n')] }) });
  const run = await headcount.deny(await headcount.run({ repo: brokenRepository() }), 'merge', 'Not now.');
  const again = await headcount.owner.offerMerge({ runId: run.id });
  expect(offerIn(again).notes).toEqual(['You turned this work down before: Not now.']);
  const comments = [{ path: '.env', line: 1, text: 'Never this.' }];
  const next = await headcount.owner.sendBack({ cardId: openCard(again, 'merge').id, comments });
  expect(next.need).toMatch(/^Do the job\.[\s\S]*line 1:\nNever this\./);
  await headcount.approve(next, 'plan');
  expect(headcount.simulator.requests.at(-1)!.allText).toMatch(/no longer in[\s\S]*now holds that work/);
});
