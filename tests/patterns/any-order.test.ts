import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { prompt } from '@/lib/core/prompt';
import { ceo } from '@/lib/patterns/ceo';
import { committee } from '@/lib/patterns/committee';
import { market } from '@/lib/patterns/market';
import { review } from '@/lib/patterns/review';
import { rotation } from '@/lib/patterns/rotation';
import { vote } from '@/lib/patterns/vote';
import { WIDTHS } from '@/lib/planner/shapes';
import { BASE, CHECK_OUTPUT, change, JUDGE, NOTES, refereeOf, TASK, Table } from './table';

const PATTERNS = { ceo, committee, vote, market, rotation, review };

/** The bounds that docs/patterns.md states, reminders included. */
const MOST_TURNS = {
  ceo: (width: number) => width + 1,
  committee: (width: number) => 2 * width + 1,
  vote: (width: number) => 6 * width,
  market: (width: number) => width + 2,
  rotation: () => 10,
  review: () => 9,
};

const REPORTS = [
  '',
  'VOTE: A',
  'VOTE: B',
  'WINNER: A, B',
  'VERDICT: PASS',
  'VERDICT: FAIL',
  'Well.\nIt depends.',
];

const move = fc.record({
  who: fc.nat(),
  ending: fc.constantFrom('finished', 'finished', 'finished', 'finished', 'finished', 'stopped', 'failed'),
  report: fc.constantFrom(...REPORTS, 'ADVICE TAKEN: none. STRONGEST OBJECTION: cost.'),
  work: fc.constantFrom({}, {}, {}, change('one'), change('two'), change('three')),
  spent: fc.nat(5),
  passes: fc.boolean(),
  byOwner: fc.constantFrom(false, false, false, false, true),
});

const setting = fc.record({
  width: fc.integer({ min: 2, max: 7 }),
  referee: fc.constantFrom(null, refereeOf('fail'), refereeOf('pass'), refereeOf('fail', true)),
  judge: fc.constantFrom(null, JUDGE),
  notes: fc.constantFrom(NOTES, `${NOTES}. Hold a debate.`),
  moves: fc.array(move, { minLength: 60, maxLength: 60 }),
});

function play(table: Table, moves: any[]) {
  let repairsLeft = 2;
  for (const { who, report, work, passes, byOwner, ending, spent } of moves) {
    if (table.result) return;
    const pick = (handles: string[]) => handles[who % handles.length]!;
    const speak = (handle: string) => table.report(handle, report, { ending, spent, ...work });
    const idle = [...table.members.keys()].filter((handle) => !table.working.has(handle));
    if (byOwner && idle.length > 0) speak(pick(idle));

    const outstanding = [...table.working, ...table.checking.keys()];
    expect(outstanding, 'an unfinished pattern waits for something').not.toEqual([]);
    const handle = pick(outstanding);
    if (table.working.has(handle)) speak(handle);
    else table.check(handle, passes ? 'pass' : 'fail', { canRepair: !passes && repairsLeft-- > 0 });
    expect(table.board.phase).not.toBe('');
  }
}

describe.each(Object.keys(PATTERNS) as (keyof typeof PATTERNS)[])('%s', (name) => {
  it('finishes once, in bounded turns, whoever reports, fails or is stopped and in whatever order', () => {
    const property = fc.property(setting, ({ width: wanted, moves, ...brief }) => {
      const width = Math.min(Math.max(wanted, WIDTHS[name].least), WIDTHS[name].most);
      const table = new Table(PATTERNS[name], name, width, brief);
      expect(table.members.has('lead')).toBe(true);
      play(table, moves);

      expect(table.all('finish')).toHaveLength(1);
      expect([BASE, 'commit-one', 'commit-two', 'commit-three']).toContain(table.result!.commit);
      expect(table.board.entries.filter(({ mark }) => mark === 'pending')).toEqual([]);

      const conversations = [...table.members.keys()].map((handle) => table.told(handle));
      expect(conversations.flat().length).toBeLessThanOrEqual(MOST_TURNS[name](width));
      if (brief.referee?.hidden) expect(conversations.flat().join()).not.toContain(CHECK_OUTPUT);
      for (const [first] of conversations.filter((messages) => messages.length > 0)) {
        expect(first).toContain(TASK);
        expect(first).toContain(brief.notes);
      }
      for (const { role } of table.all('hire'))
        if (role !== 'worker') expect(prompt(`roles/${role}`)).not.toBe('');

      // Whatever state is left, a late report starts nothing.
      for (const handle of table.members.keys()) expect(table.report(handle, 'VERDICT: PASS')).toEqual([]);
    });
    fc.assert(property, { seed: 4, numRuns: 300 });
  });
});
