import { HEADCOUNT, OWNER } from '@/lib/core/words';
import { recordOutcome } from '@/lib/supervisor/assignments/attempts';
import { canClimb } from '@/lib/supervisor/assignments/protocol';
import { rememberResult } from '@/lib/supervisor/memory/remember';
import type { RunState } from '@/lib/supervisor/state/state';
import { topAssignment } from '@/lib/supervisor/team/hierarchy';
import { verdictOf } from '@/lib/verify/verdict';
import { setAside } from './denial';
import { tellFate } from './fate';
import type { MergeDetail } from './types';

// The owner's word on a result, which outranks the referee's.

/** Writes the result's payoff row, or corrects it. */
export function giveVerdict(state: RunState, verdict: 'pass' | 'fail', note: string): void {
  state.editRun({ outcome: verdict });
  recordOutcome(state, state.run.attempt, verdict === 'pass', 'owner');
  state.log(OWNER, HEADCOUNT, 'note', note);
}

const asksAboutChecks = (detail: MergeDetail): boolean =>
  !detail.assignmentId && verdictOf(detail).result === 'checks-changed';

/** Merging is the answer "yes" to a card that asks whether the changes to the checks are right. */
export function acceptChecks(state: RunState, detail: MergeDetail): void {
  const top = topAssignment(state);
  if (!asksAboutChecks(detail) || state.run.outcome !== 'unverified' || !top?.result) return;
  giveVerdict(state, 'pass', 'Verdict: pass. The changes to the checks are right.');
  rememberResult(state, top, top.result, 'pass');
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
  const top = topAssignment(state);
  const goesOn = isWrong && asksAboutChecks(detail) && !state.run.endedAt && top && canClimb(state, top);
  if (!goesOn) return setAside(state, reason);
  state.editRun({ outcome: null, report: null, commit: null, check: null, attempt: null });
  state.assignments.edit(top, { status: 'open', result: null });
  state.agenda.push({ do: 'tell', assignmentId: top.id, event: { type: 'rejected', reason } });
}
