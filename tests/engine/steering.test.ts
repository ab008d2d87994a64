import { expect, test } from 'vitest';
import { say, use } from '@/simulator/moves';
import { agentIn, cast, eventually, openCard, startEngine } from '../support/engine';
import { latch } from '../support/installation';
import {
  ask,
  bash,
  brokenRepository,
  direct,
  FIXED,
  hire,
  linesOf,
  MANAGED,
  REFEREE,
  together,
  WAIT,
  write,
} from './fixtures';

test('a directive starts a new turn in the same conversation, and a note wakes nobody', async () => {
  const headcount = await startEngine({
    script: cast({
      lead: [
        hire('w'),
        WAIT,
        use('send', { to: 'w', text: 'By the way', kind: 'note' }),
        ask('Go on?'),
        WAIT,
        direct('w', 'Next suite'),
        WAIT,
      ],
      w: [
        { ...say('First suite written.'), delayMs: 300 },
        { ...say('Second suite written.'), delayMs: 300 },
      ],
    }),
  });
  const asked = await headcount.run(MANAGED);
  expect(headcount.requestsOf('w')).toHaveLength(1);

  const run = await headcount.approve(asked, 'question');
  expect(headcount.requestsOf('w')[1]!.allText).toMatch(/First suite written.*By the way.*Next suite/s);
  expect(linesOf(run, 'finished')).toEqual(['w finished lead', 'w finished lead', 'lead finished owner']);
});

test('a directive sent the moment that the plan is approved reaches the lead', async () => {
  const headcount = await startEngine({ script: () => ({ ...say('Done.'), delayMs: 1000 }) });
  const { id } = await headcount.start({ repo: brokenRepository(), referee: REFEREE });
  await headcount.owner.send({ runId: id, handle: 'lead', text: 'Be quick' });
  await eventually(() => expect(headcount.simulator.requests.at(-1)!.allText).toContain('Be quick'));
});

test('a directive that arrives during a last reply is not lost', async () => {
  const go = latch();
  const headcount = await startEngine({ script: ({ step }) => go.opened.then(() => say(`Reply ${step}`)) });
  const { id } = await headcount.start();
  await eventually(() => expect(headcount.simulator.requests).toHaveLength(1));
  await headcount.owner.send({ runId: id, handle: 'lead', text: 'One more thing' });
  go.open();
  const run = await headcount.settled(id);
  expect([run.report, linesOf(run, 'finished').length]).toEqual(['Reply 1', 1]);
  expect(headcount.simulator.requests[1]!.lastText).toContain('One more thing');
});

test('a directive to a worker withdraws the merge card, and its result climbs to a fresh one', async () => {
  const bringIn = use('bring_in', { handle: 'w' });
  const headcount = await startEngine({
    script: cast({
      lead: [hire('w'), WAIT, bringIn, say('Done.'), bringIn],
      w: [{ ...write('one.txt', '1'), delayMs: 300 }, say('One.'), write('two.txt', '2')],
    }),
  });
  const first = await headcount.run({ ...MANAGED, repo: brokenRepository() });
  await headcount.owner.send({ runId: first.id, handle: 'w', text: 'Add another' });
  await expect(headcount.approve(first, 'merge')).rejects.toThrow('withdrawn');
  expect(openCard(await headcount.settled(first.id), 'merge').detail).toMatchObject({
    files: [{ path: 'one.txt' }, { path: 'two.txt' }],
  });
});

test('stop ends one turn and its command; the others go on, and the worker can be directed again', async () => {
  const headcount = await startEngine({
    script: cast({
      lead: (seen) =>
        [together(hire('slow'), hire('other')), WAIT][seen.step] ??
        (/@slow stopped/.test(seen.lastText) ? direct('slow', 'Look') : WAIT),
      slow: [bash('echo kept > file; sleep 600'), bash('cat file')],
    }),
  });
  const { id } = await headcount.start(MANAGED);
  await eventually(async () =>
    expect((await headcount.owner.diff({ runId: id, handle: 'slow' })).patch).toContain('+kept'),
  );
  await headcount.owner.stop({ runId: id, handle: 'slow' });

  const run = await headcount.settled(id);
  expect(linesOf(run, 'stopped', 'finished').filter((line) => line.startsWith('slow'))).toEqual([
    'slow stopped lead',
    'slow finished lead',
  ]);
  const [, again, last] = headcount.requestsOf('slow');
  expect([again!.lastText, last!.lastText]).toEqual([expect.stringContaining('interrupted'), 'kept\n']);
  expect(run.status).toBe('done');
});

test('a stopped run stays stopped across a restart, keeps its files, and writes no row', async () => {
  const headcount = await startEngine({
    database: 'embedded',
    script: cast({ lead: [write('sum.js', FIXED), bash('sleep 600')] }),
  });
  const { id } = await headcount.start({ repo: brokenRepository(), referee: REFEREE });
  await eventually(async () => expect(agentIn(await headcount.show(id), 'lead').activity).toContain('sleep'));
  await headcount.owner.send({ runId: id, handle: 'lead', text: 'Never read' });
  await headcount.owner.stop({ runId: id });
  await headcount.restart();
  await eventually(async () => expect(await headcount.engine.hasWork()).toBe(false));

  expect(await headcount.show(id)).toMatchObject({
    status: 'stopped',
    outcome: null,
    reservedUsd: 0,
    canOfferMerge: true,
  });
  expect((await headcount.owner.diff({ runId: id })).patch).toContain(`+${FIXED}`);
  expect([headcount.simulator.requests.length, await headcount.rows()]).toEqual([2, []]);
});

test('two agents that thank each other for ever become a card', async () => {
  const thanks = (to: string) => (seen: any) =>
    seen.lastText.startsWith('Sent to') ? say('Done.') : direct(to, 'Thank you!');
  const headcount = await startEngine({
    script: cast({ lead: (seen) => (seen.step === 0 ? hire('w') : thanks('w')(seen)), w: thanks('lead') }),
  });
  let run = await headcount.run(MANAGED);
  expect(linesOf(run, 'directive')).toHaveLength(8);
  while (run.status === 'waiting') run = await headcount.deny(run, 'loop');
  expect(linesOf(run, 'directive')).toHaveLength(8);
});
