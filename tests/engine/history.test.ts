import { describe, expect, test } from 'vitest';
import { timeScale } from '@/components/timeline/scale';
import { say } from '@/simulator/moves';
import { cast, DATABASES, startEngine } from '@/tests/support/engine';
import { bash, hire, MANAGED } from './fixtures';

describe.each(DATABASES)('on the %s database', (database) => {
  test('a search finds needs and Traffic by any words, and takes none as syntax', async () => {
    const report = `${'Some words first. '.repeat(20)}Fixed src/due-date.js in <Größe>.`;
    const { owner, run } = await startEngine({ database, script: () => say(report) });
    const first = await run({ need: 'Mend the invoices.\0' });
    const second = await run({ need: 'Tidy the invoices.' });
    const search = (text: string) => owner.search({ text });

    expect((await search('INVOIC')).runs.map(({ id }) => id)).toEqual([second.id, first.id]);
    expect((await search('invoices mend')).runs.map(({ id }) => id)).toEqual([first.id]);
    expect((await search(first.id)).runs.map(({ id }) => id)).toEqual([first.id]);
    for (const text of ['due-date', 'date.js größe', "due:* & !'(date"]) {
      expect((await search(text)).lines).toMatchObject([
        { runId: second.id, kind: 'finished', text: expect.stringMatching(/^….*due-date\.js/) },
        { runId: first.id },
      ]);
    }
    // The stored request holds "medium", and the need does not.
    for (const text of ['medium', '%', '_', '\0', '', 'due never'])
      expect(await search(text)).toEqual({ runs: [], lines: [] });
  });
});

test('a timeline has each turn of this run alone, and its charges add up to the meter', async () => {
  const { owner, run, approve, settled } = await startEngine({
    script: cast({
      lead: [hire('w'), say('Waiting.'), say('Done.')],
      w: [{ ...bash('echo \'"type":"tool_use"\''), delayMs: 1000 }, say('"type":"tool_use"'), say('Again.')],
    }),
  });
  const first = await run(MANAGED);
  const next = await owner.send({ runId: first.id, handle: 'w', text: 'Once more.' });
  const second = await approve(await settled(next.id), 'plan');

  const { lanes } = await owner.timeline({ runId: first.id });
  expect(lanes.map(({ handle, turns, calls }) => [handle, turns.length, calls.length])).toEqual([
    ['lead', 2, 3],
    ['w', 1, 2],
  ]);
  const [lead, w] = lanes;
  expect(w!.turns[0]!.to).toBeLessThanOrEqual(lead!.turns[1]!.from);
  const total = lanes.flatMap(({ calls }) => calls).reduce((sum, { usd }) => sum + usd, 0);
  expect(total).toBeCloseTo(first.spentUsd, 9);
  expect((await owner.timeline({ runId: second.id })).lanes).toMatchObject([
    { handle: 'w', turns: [{}], calls: [{}] },
  ]);
});

test('a timeline draws a night of waiting short, and overlapping turns once', () => {
  const lane = (...turns: number[][]) => ({
    handle: 'a',
    turns: turns.map(([from = 0, to = 0]) => ({ from, to })),
    calls: [],
  });
  const scale = timeScale({ from: 0, to: 1e7 + 40, lanes: [lane([0, 50], [1e7, 1e7 + 40]), lane([20, 60])] });
  expect([0, 60, 1e7, 1e7 + 40].map((at) => Math.round(scale(at) * 105))).toEqual([0, 60, 65, 105]);
  expect(scale.invert(30 / 105)).toBeCloseTo(30);
});
