import { expect, it } from 'vitest';
import { crew } from '@/lib/patterns/crew/crew';
import { reviewForm, sliceForm } from '@/lib/patterns/crew/forms';
import { NEW_CREW, newWork } from '@/lib/patterns/crew/state';
import { finding, slice } from './story';

const brief: any = { head: 'lead', base: 'base', task: 'Cap refunds.', notes: '', referee: null };

/** What follows a review that finds a HIGH in the code, after this many earlier rounds. */
function afterRounds(earlier: number) {
  const findings = [finding('HIGH', 'code', 'It overflows')];
  const draft = reviewForm.parse({ commit: 'abcdef0', verdict: 'CHANGES-REQUIRED', findings });
  const work = {
    ...newWork(sliceForm.parse(slice()), 'base'),
    proof: { commit: 'abcdef0', changed: [], claims: [], overruled: [], faults: [] },
    rounds: Array(earlier).fill({ commit: '1234567', findings: [], rulings: [] }),
    draft,
  };
  const state: any = {
    ...NEW_CREW,
    phase: 'review',
    routing: { builder: 'm' },
    seats: { builder: 'm' },
    work,
  };
  const output = { findings: draft.findings.map((each) => ({ ...each, receipts: [] })), mutants: [] };
  return crew.react(state, { type: 'done', job: 'probe', input: null, output }, brief);
}

it('asks the owner after every third round that requires changes', () => {
  const next = [0, 1, 2, 3, 4, 5].map((earlier) => afterRounds(earlier).effects.at(-1)?.type);
  expect(next).toEqual(['direct', 'direct', 'ask', 'direct', 'direct', 'ask']);
});

it.each([
  [true, { type: 'direct', handle: 'lead.builder', text: expect.stringContaining('It overflows') }],
  [false, { type: 'finish', ending: 'stopped', commit: 'abcdef0', veto: expect.any(String) }],
])('goes on, or stops with the work kept and vetoed, as the owner says (%s)', (approved, effect) => {
  const answer = { type: 'answered', key: 'rounds', approved, text: null } as const;
  expect(crew.react(afterRounds(2).state, answer, brief).effects).toMatchObject([effect]);
});
