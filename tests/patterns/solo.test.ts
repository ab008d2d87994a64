import { expect, test } from 'vitest';
import { say } from '@/simulator/moves';
import { brokenRepository, REFEREE } from '../engine/fixtures';
import { startEngine } from '../support/engine';

test('a ladder’s board and Traffic call each model by its name', async () => {
  const team = await startEngine({ script: () => say('Done.') });
  const pins = { model: undefined };
  const run = await team.run({ repo: brokenRepository(), referee: REFEREE, care: 'high', pins });
  const notes = run.traffic.filter(({ text }) => text.includes('takes over'));
  expect(run.boards[0]?.entries[0]?.label).toBe('Rung 1: Haiku 5.5');
  expect(notes[0]?.text).toContain('from Haiku 5.5');
  expect(JSON.stringify([run.boards, notes])).not.toContain('claude-');
});
