import type { ChoreContext } from '@/lib/supervisor/chores/context';
import { verifierOf } from '@/lib/supervisor/chores/referee';
import type { RunState } from '@/lib/supervisor/state/state';
import { topAssignment } from '@/lib/supervisor/team/hierarchy';
import type { Check } from '@/lib/verify/types';
import { forAgents } from './holdout';

/**
 * The change that makes `base` what the run's result, and any more work on it, is compared with.
 * `start` is that commit as agents see it. With no `before`, the next assignment runs the baseline.
 */
export async function rebaseRun(context: ChoreContext, base: string, before: Check | null) {
  const start = await forAgents(context, base);
  const { referee } = context.run;
  const digest = referee && before && (await (await verifierOf(context, referee)).digest(referee, base));

  function apply(state: RunState): void {
    state.editRun({ base, start });
    const top = topAssignment(state);
    if (!top) return;
    const signed = top.brief.referee && before && digest ? { ...top.brief.referee, before, digest } : null;
    state.assignments.edit(top, { base, brief: { ...top.brief, base: start, referee: signed } });
  }
  return { start, apply };
}
