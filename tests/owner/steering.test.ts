import { expect, test } from 'vitest';
import { say } from '@/simulator/moves';
import { cast, eventually } from '../support/engine';
import { install, latch } from '../support/installation';

test('the owner is told when a directive must wait for an open pattern, and it is read afterwards', async () => {
  const voting = latch();
  const headcount = await install({
    script: cast({ lead: () => say('Noted.'), '*': () => voting.opened.then(() => say('ANSWER: pears')) }),
  });
  const vote = ['--type', 'pick', '--pattern', 'vote', '--width', '2', '--model', 'claude-haiku-5-5'];
  const { value: run } = await headcount.json(['run', 'Pick a fruit.', ...vote, '--yes', '--detach']);
  await eventually(() => expect(headcount.simulator.requests).toHaveLength(2));

  const queued = await headcount.cli(['send', run.id, 'lead', 'Then wash it.']);
  expect(queued.stderr).toMatch(/^Queued: @lead is idle under the vote pattern/);
  const delivered = await headcount.cli(['send', run.id, 'lead.voter1', 'Hurry.']);
  expect(delivered).toMatchObject({ exitCode: 0, stderr: '' });

  voting.open();
  await headcount.cli(['show', run.id, '--wait']);
  expect(headcount.simulator.requests.some(({ allText }) => allText.includes('Then wash it.'))).toBe(true);
});
