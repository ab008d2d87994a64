import { oneLine } from '@/lib/core/text';
import type { Outcome } from '@/lib/core/words';
import type { RunState } from '@/lib/supervisor/state/state';
import { topAssignment } from '@/lib/supervisor/team/hierarchy';
import type { Offer } from './types';

/** The run's result as it stands. Null while it has none. */
export function resultOffer(state: RunState): Offer | null {
  const { commit, check, report, request } = state.run;
  const top = topAssignment(state);
  if (top?.status !== 'closed' || !commit) return null;
  const isChecked = check?.commit === commit;
  return {
    commit,
    // Checking is what moves work from a start with files held out back onto the base.
    base: isChecked ? top.base : top.brief.base,
    title: oneLine(request.need, 72),
    before: top.brief.referee?.before ?? null,
    after: isChecked ? check : null,
    proof: top.referee && { referee: top.referee, base: top.base },
    report: report ?? '',
    recommendation: (top.result?.commit === commit && top.result.recommendation) || null,
    notes: [],
  };
}

/** Work that passed can fail once the branch's commits or the owner's are in it. Its payoff row stands. */
export function outcomeNow(state: RunState, { before, after }: Offer): Outcome | null {
  const { outcome, check } = state.run;
  const hadPassed = topAssignment(state)?.result?.check?.result === 'pass';
  if (!outcome || !hadPassed || !after || after.result === check?.result) return outcome;
  if (after.result === 'fail') return 'fail';
  return before?.result === 'fail' ? 'pass' : 'unverified';
}
