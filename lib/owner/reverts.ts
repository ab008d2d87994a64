import { and, eq, isNotNull, isNull } from 'drizzle-orm';
import { revertsOn } from '@/lib/calibration/reverts';
import { isProblem } from '@/lib/core/problem';
import { HEADCOUNT, OWNER } from '@/lib/core/words';
import { revertedRuns } from '@/lib/db/schema/calibration';
import { runs, teams } from '@/lib/db/schema/teams';
import { splitBy } from '@/lib/payoff/group';
import { recordOutcome } from '@/lib/supervisor/attempts';
import type { RunState } from '@/lib/supervisor/state';
import type { Context } from './context';

function correct(state: RunState, revertedBy: string): void {
  const { id: runId, attempt } = state.run;
  state.editRun({ outcome: 'fail' });
  recordOutcome(state, attempt, false, 'audit');
  state.log(
    HEADCOUNT,
    OWNER,
    'note',
    `Reverted by ${revertedBy.slice(0, 7)}, so it now counts as a failure.`,
  );
  state.outbox.extras.push((tx) =>
    tx.insert(revertedRuns).values({ runId, revertedBy }).onConflictDoNothing(),
  );
}

/** Turns the row of each merged run that has since been reverted into a failure. One git call for each branch. */
export async function correctReverts({ db, changes }: Context): Promise<void> {
  const merged = await db
    .select({
      id: runs.id,
      repository: teams.repository,
      branch: runs.branch,
      mergedAs: runs.mergedAs,
      commit: runs.commit,
    })
    .from(runs)
    .innerJoin(teams, eq(teams.id, runs.teamId))
    .leftJoin(revertedRuns, eq(revertedRuns.runId, runs.id))
    .where(and(isNotNull(runs.mergedAs), isNotNull(runs.attempt), isNull(revertedRuns.runId)));

  for (const group of splitBy(
    merged,
    (run) => run.repository,
    (run) => run.branch,
  )) {
    const { repository, branch } = group[0] ?? {};
    if (!repository || !branch) continue;
    const reverts = await revertsOn(repository, branch).catch((error) => {
      // A repository or a branch that is gone says nothing of what was merged into it.
      if (!isProblem(error)) throw error;
    });
    for (const { id, mergedAs, commit } of group) {
      const revertedBy = reverts?.get(mergedAs ?? '') ?? reverts?.get(commit ?? '');
      if (revertedBy) await changes.change(id, (state) => correct(state, revertedBy));
    }
  }
}
