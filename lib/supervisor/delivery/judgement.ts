import { HEADCOUNT, OWNER } from '@/lib/core/words';
import { recordOutcome } from '@/lib/supervisor/assignments/attempts';
import { nextModelOf } from '@/lib/supervisor/assignments/protocol';
import { openCards } from '@/lib/supervisor/cards/cards';
import { rememberResult } from '@/lib/supervisor/memory/remember';
import type { RunState } from '@/lib/supervisor/state/state';
import { topAssignment } from '@/lib/supervisor/team/hierarchy';
import { verdictOf } from '@/lib/verify/verdict';
import { setAside } from './denial';
import { tellFate } from './fate';
import type { MergeDetail } from './types';
import { recommend } from './wording';

// The owner's word on a result, which outranks the referee's.

const NO_ROW =
  'It makes no payoff row, since work that was steered or cut short is no fair test of its model.';

/** Writes the result's payoff row, or corrects it. */
export function giveVerdict(state: RunState, verdict: 'pass' | 'fail', note: string): void {
  state.editRun({ outcome: verdict });
  recordOutcome(state, state.run.attempt, verdict === 'pass', 'owner');
  const isRecorded = state.run.attempt || state.team.demo;
  state.log(OWNER, HEADCOUNT, 'note', isRecorded ? note : `${note} ${NO_ROW}`);
  for (const card of openCards(state, 'merge')) {
    if (card.detail.assignmentId) continue;
    state.cards.edit(card, { recommendation: recommend(card.detail, verdict) });
  }
}

const asksAboutChecks = (detail: MergeDetail): boolean =>
  !detail.assignmentId && verdictOf(detail).result === 'checks-changed';

/** The answer to that card is the verdict, so none is asked for beside it. */
export const isAskedAboutChecks = (state: RunState): boolean =>
  openCards(state, 'merge').some(({ detail }) => asksAboutChecks(detail));

/** Merging is the answer "yes" to a card that asks whether the changes to the checks are right. */
export function acceptChecks(state: RunState, detail: MergeDetail): void {
  const top = topAssignment(state);
  if (!asksAboutChecks(detail) || state.run.outcome !== 'unverified' || !top?.result) return;
  giveVerdict(state, 'pass', 'Verdict: pass. The changes to the checks are right.');
  rememberResult(state, top, top.result, 'pass');
}

/** Who tries next if the owner finds the work wrong. */
export function modelAfterDenial(state: RunState, detail: MergeDetail): string | undefined {
  const top = topAssignment(state);
  return top && asksAboutChecks(detail) && !state.run.endedAt ? nextModelOf(state, top) : undefined;
}

/** Wrong work is a failure, and a ladder that had stopped only for this answer goes on to its next rung. */
export function denyWork(
  state: RunState,
  detail: MergeDetail,
  reason: string | null,
  { isWrong }: { isWrong: boolean },
): void {
  if (detail.assignmentId) return tellFate(state, detail, { fate: 'denied', reason, isWrong });
  if (isWrong) giveVerdict(state, 'fail', `Verdict: fail.${reason ? ` ${reason}` : ''}`);
  else state.log(OWNER, HEADCOUNT, 'note', `Denied the work.${reason ? ` ${reason}` : ''}`);
  const top = topAssignment(state);
  if (!top || !isWrong || !modelAfterDenial(state, detail)) return setAside(state, reason);
  state.editRun({ outcome: null, report: null, commit: null, check: null, attempt: null });
  state.assignments.edit(top, { status: 'open', result: null });
  state.agenda.push({ do: 'tell', assignmentId: top.id, event: { type: 'rejected', reason } });
}
