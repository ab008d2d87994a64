import { oneLine } from '@/lib/core/text';
import { topAssignment } from '@/lib/supervisor/hierarchy';
import type { RunState } from '@/lib/supervisor/state';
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
