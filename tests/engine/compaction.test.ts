import { expect, test } from 'vitest';
import { type Move, say, use } from '@/simulator/moves';
import { cast, eventually, startEngine } from '../support/engine';
import { latch } from '../support/installation';
import { ask, bash, busywork, hire, MANAGED, WAIT } from './fixtures';

test('compaction keeps the need, the roster, the open cards and the lease', async () => {
  const go = latch();
  const headcount = await startEngine({
    script: cast({
      lead: (seen) => {
        if (seen.lastText.includes('replaced by your summary')) return say('My own summary.');
        if (seen.firstText.includes('compacted')) return WAIT;
        return (
          [hire('kept'), ask('Which colour?')][seen.step] ?? {
            ...use('send', { to: 'owner', text: 'x' }),
            text: 'word '.repeat(9000),
          }
        );
      },
      kept: () => go.opened.then(() => say('Done.')),
    }),
  });
  await headcount.start({ ...MANAGED, need: 'The original need.' });
  const after = await eventually(
    () =>
      headcount.requestsOf('lead').find((seen) => seen.firstText.includes('compacted')) ?? Promise.reject(),
  );
  expect(after.step).toBe(0);
  expect(after.firstText).toMatch(
    /^The original need\..*\$1\d\.\d\d of your budget.*@kept: working.*Which colour\?.*My own summary\./s,
  );
  go.open();
});

test('a conversation that the provider finds too long is compacted, not lost', async () => {
  const headcount = await startEngine({
    script: (seen) =>
      seen.firstText.includes('compacted')
        ? say('Done.')
        : seen.step < 2
          ? bash(`echo step-$((${seen.step}))`)
          : { fault: 'too-long' },
  });
  expect((await headcount.run()).status).toBe('done');
  expect(headcount.simulator.requests.at(-1)!.firstText).toContain('step-1');
});

test.each<[string, Move]>([
  ['refused', { text: 'No.', stopReason: 'refusal' }],
  ['empty', { text: ' ' }],
  ['cut off', { text: 'So far I', stopReason: 'max_tokens' }],
  ['a tool call', busywork({ text: 'One moment.' })],
])('a summary that is %s replaces nothing, and the work goes on', async (_, summary) => {
  const headcount = await startEngine({
    script: ({ lastText, step }) => {
      if (lastText.includes('replaced by your summary')) return summary;
      if (lastText.includes('no whole summary')) return say('Done.');
      return busywork({ text: `Step ${step}. ${'word '.repeat(9000)}` });
    },
  });
  expect(await headcount.run()).toMatchObject({ status: 'done', report: 'Done.' });
  expect(headcount.simulator.requests.at(-1)!.allText).toContain('Step 0.');
});
