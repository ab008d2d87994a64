import { expect, test } from 'vitest';
import { runs } from '@/lib/db/schema/teams';
import { say } from '@/simulator/moves';
import { SONNET, startEngine } from '../support/engine';

test('runs of the same moment are each on one page', async () => {
  const { owner, engine } = await startEngine({ script: () => say('Done.') });
  const need = { need: 'Go.', taskType: 'test', pins: { pattern: 'solo', model: SONNET } } as const;
  const ids = (await Promise.all([1, 2, 3].map(() => owner.submit(need)))).map(({ id }) => id);
  await engine.db.update(runs).set({ createdAt: new Date(0) });

  const first = await owner.runs({ limit: 2 });
  const second = await owner.runs({ limit: 2, before: first.at(-1)?.id });
  expect([...first, ...second].map(({ id }) => id).sort()).toEqual(ids.sort());
});
