import { oneLine } from '@/lib/core/text';
import type { Outcome } from '@/lib/core/words';
import { verdictOn } from '@/lib/supervisor/assignments/repairs';
import type { RunState } from '@/lib/supervisor/state/state';
import { topAssignment } from '@/lib/supervisor/team/hierarchy';
import { verdictOf } from '@/lib/verify/verdict';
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

/** The verdict can change once the branch's commits or the owner's are in the work. Its payoff row stands. */
export function outcomeNow(state: RunState, offer: Offer): Outcome | null {
  const { outcome, check } = state.run;
  const top = topAssignment(state);
  if (!outcome || !top?.result?.check || !offer.after) return outcome;
  if (verdictOn(top.brief, top.result.check).result === 'fail') return outcome;
  // With the branch's own fix in the base, work that passed is only "no regressions", and is none the worse.
  const [was, is] = [verdictOn(top.brief, check).result, verdictOf(offer).result];
  if (is === was || (is === 'unproven' && was === 'pass')) return outcome;
  return is === 'pass' || is === 'fail' ? is : 'unverified';
}
