import { expect, onTestFinished, test } from 'vitest';
import { ALL_PATTERNS } from '@/lib/patterns/patterns';
import type { Delivered } from '@/lib/supervisor/delivery/types';
import type { Effect, Pattern } from '@/lib/supervisor/pattern';
import { say } from '@/simulator/moves';
import { bash, brokenRepository, contentOf, FIXED, REFEREE, write } from '../engine/fixtures';
import { cast, openCard, startEngine } from '../support/engine';
import { commit } from './commit';
import { fixes, mergeCards, offerIn } from './fixtures';

/** Offers each report as a slice, passes comments on, and ends by reporting any other fate. */
const slicer: Pattern<null> = {
  followUp: 'solo',
  board: () => null,
  start: ({ head, task }) => ({
    state: null,
    effects: [{ type: 'hire', handle: head, role: 'worker', kit: 'worker', text: task }],
  }),
  react(state, event, { base, head }) {
    const step = (effect: Effect) => ({ state, effects: [effect] });
    if (event.type === 'reported') {
      const proof = { referee: { command: REFEREE, protect: [] }, base };
      const words = { title: 'Fix sum', report: event.report, recommendation: 'Reviewed.' };
      return step({
        type: 'deliver',
        commit: event.commit,
        base,
        before: null,
        after: null,
        proof,
        ...words,
      });
    }
    if (event.type === 'delivered' && event.fate === 'sent-back')
      return step({ type: 'direct', handle: head, from: 'owner', text: event.text, at: event.commit });
    return step({
      type: 'finish',
      ending: 'finished',
      report: JSON.stringify(event),
      commit: base,
      delivered: true,
    });
  },
};

function useSlicer() {
  const { solo } = ALL_PATTERNS;
  ALL_PATTERNS.solo = slicer;
  onTestFinished(() => void Object.assign(ALL_PATTERNS, { solo }));
}

const fateOf = ({ report }: { report: string | null }): Delivered => JSON.parse(report!);

test('a slice is sent back through a conflict, merged and deployed, and its pattern hears of it', async () => {
  useSlicer();
  const headcount = await startEngine({
    script: cast({
      lead: [write('sum.js', FIXED), say('Done.'), bash('cat sum.js'), write('sum.js', FIXED)],
    }),
  });
  const repo = brokenRepository();
  await headcount.owner.saveProject({ path: repo, deploy: { command: 'true', check: 'true' } });
  const run = await headcount.run({ repo });
  expect(openCard(run, 'merge')).toMatchObject({
    title: 'Merge “Fix sum” (1 changed file) into main?',
    recommendation: 'Reviewed.',
  });

  commit(repo, { 'sum.js': '// Theirs.\n' });
  await headcount.owner.sendBack({ cardId: openCard(run, 'merge').id, text: 'Again.' });
  const again = await headcount.settled(run.id);
  expect(headcount.requestsOf('lead')[3]!.lastText).toMatch(/<<<<<<<.*Theirs/s);
  expect(offerIn(again).conflicts).toEqual([]);

  const done = await headcount.approve(await headcount.approve(again, 'merge'), 'deploy');
  expect(fateOf(done)).toMatchObject({ fate: 'merged', head: done.mergedAs, deploy: 'pass' });
  expect([done.status, contentOf(repo, 'sum.js')]).toEqual(['done', FIXED]);
});

test('a denied slice gives its pattern the reason, and a stopped one leaves no card', async () => {
  useSlicer();
  const headcount = await startEngine({ script: fixes });
  const denied = await headcount.deny(await headcount.run({ repo: brokenRepository() }), 'merge', 'Not now');
  expect(fateOf(denied)).toMatchObject({ fate: 'denied', reason: 'Not now' });

  const { id: runId } = await headcount.run({ repo: brokenRepository() });
  expect(mergeCards(await headcount.owner.stop({ runId }))).toMatchObject([{ status: 'withdrawn' }]);
});
