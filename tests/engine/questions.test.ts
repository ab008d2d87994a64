import { expect, test } from 'vitest';
import { say } from '@/simulator/moves';
import { cast, eventually, openCard, startEngine } from '../support/engine';
import { latch } from '../support/installation';
import { ask, direct, hire, MANAGED, timesIn, together, WAIT } from './fixtures';

test('a manager answers its worker, and the owner gets no card', async () => {
  const headcount = await startEngine({
    script: cast({
      lead: (seen) =>
        seen.step === 0 ? hire('w') : seen.lastText.includes('@w asks') ? direct('w', 'Take blue') : WAIT,
      w: [ask('Which colour?'), WAIT],
    }),
  });
  const run = await headcount.run(MANAGED);
  expect(run).toMatchObject({ status: 'done', cards: [{ kind: 'plan' }] });
  expect(timesIn(headcount.requestsOf('w').at(-1)!.allText, 'Take blue')).toBe(1);
});

test('a question that a manager leaves goes to the owner, whose answer reaches the asker once', async () => {
  const headcount = await startEngine({
    script: cast({ lead: [hire('w'), WAIT], w: [ask('Which colour?'), WAIT] }),
  });
  const asked = await headcount.run(MANAGED);
  expect(openCard(asked, 'question')).toMatchObject({
    asker: 'w',
    recommendation: 'red',
    detail: { options: ['red', 'blue'] },
  });
  expect((await headcount.approve(asked, 'question', { answer: 'Mauve' })).status).toBe('done');
  expect(timesIn(headcount.requestsOf('w').at(-1)!.allText, 'Mauve')).toBe(1);
});

test('an answer given mid-turn is read at the next step, and a denial carries its reason', async () => {
  const go = latch();
  const headcount = await startEngine({
    script: ({ step }) => (step === 0 ? ask('Which colour?') : go.opened.then(() => say('Done.'))),
  });
  const { id } = await headcount.start();
  await eventually(() => expect(headcount.simulator.requests).toHaveLength(2));
  await headcount.owner.deny({
    cardId: openCard(await headcount.show(id), 'question').id,
    reason: 'No paint',
  });
  go.open();
  await headcount.settled(id);
  expect(timesIn(headcount.simulator.requests[2]!.allText, 'No paint')).toBe(1);
});

test('a question whose asker has failed is withdrawn, and does not follow it into its next job', async () => {
  const headcount = await startEngine({
    script: cast({ lead: [ask('Which colour?'), { text: 'No.', stopReason: 'refusal' }] }),
  });
  const failed = await headcount.run();
  const next = await headcount.owner.send({ runId: failed.id, handle: 'lead', text: 'Something else.' });
  expect([failed.status, (await headcount.approve(next, 'plan')).status]).toEqual(['failed', 'done']);
});

test('open cards are listed most urgent first', async () => {
  const headcount = await startEngine({
    script: cast({ lead: [together(hire('w'), ask('Which colour?')), WAIT] }),
  });
  await headcount.run({ ...MANAGED, hires: 'ask' });
  expect((await headcount.owner.cards({})).map(({ kind }) => kind)).toEqual(['question', 'hire']);
});
