import { expect, test } from 'vitest';
import { type Move, say, use } from '@/simulator/moves';
import { openCard, startEngine } from '../support/engine';
import { bash } from './fixtures';

test.each<[string, Move]>([
  ['nothing.txt', use('read_file', { path: 'nothing.txt' })],
  ['Exit status 3', bash('exit 3')],
  ['cut off', { text: 'And so', stopReason: 'max_tokens' }],
])(
  'eight steps that fail alike wait on a card that says “%s”, and again after eight more',
  async (said, move) => {
    const headcount = await startEngine({ script: () => move });
    const run = await headcount.run();
    expect(openCard(run, 'loop').title).toContain(said);
    expect(headcount.simulator.requests).toHaveLength(8);

    const again = await headcount.approve(run, 'loop');
    expect(headcount.simulator.requests[8]!.lastText).toContain('Try something else');
    expect(headcount.simulator.requests).toHaveLength(16);
    expect((await headcount.deny(again, 'loop')).status).toBe('stopped');
    expect(headcount.simulator.requests).toHaveLength(16);
  },
);

test('failures that differ are work, and raise no card', async () => {
  const headcount = await startEngine({
    script: ({ step }) => (step < 10 ? use('read_file', { path: `${step}.txt` }) : say('None is there.')),
  });
  expect((await headcount.run()).status).toBe('done');
});
