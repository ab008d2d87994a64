import { and, eq, isNotNull } from 'drizzle-orm';
import { prompt } from '@/lib/core/prompt';
import { runs } from '@/lib/db/schema/teams';
import type { ChoreContext } from '@/lib/supervisor/chores/context';
import type { RunState } from '@/lib/supervisor/state/state';
import { deliver } from '@/lib/supervisor/team/inbox';
import { resetCheckout } from '@/lib/supervisor/team/members';

// The owner may reset, amend or rebase a merge away. Their branch is then right, and the team's copy is not.

/** The change that gives `start` to each member whose last work was merged, and is no longer under `tip`. */
export async function dropUndoneWork(context: ChoreContext, tip: string, start: string) {
  const { services, team, files, read } = context;
  const lastRuns = await read((state) => new Set(state.agents.all().map(({ runId }) => runId)));
  const undone = new Set<string>();
  if (lastRuns.size > 0) {
    const merged = await services.db
      .select({ id: runs.id, merge: runs.mergedAs })
      .from(runs)
      .where(and(eq(runs.teamId, team.id), isNotNull(runs.mergedAs)));
    for (const { id, merge } of merged)
      if (merge && lastRuns.has(id) && !(await files.contains(tip, merge))) undone.add(id);
  }
  return (state: RunState): void => {
    for (const agent of state.agents.filter(({ runId, move }) => undone.has(runId) && !move)) {
      resetCheckout(state, agent, start);
      deliver(state, agent, prompt('delivery/undone'), 'never');
    }
  };
}
