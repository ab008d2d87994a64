import { and, eq, isNotNull } from 'drizzle-orm';
import { lastWordsOn } from '@/lib/calibration/reverts';
import { isProblem } from '@/lib/core/problem';
import { HEADCOUNT, OWNER } from '@/lib/core/words';
import { revertedRuns } from '@/lib/db/schema/calibration';
import { runs, teams } from '@/lib/db/schema/teams';
import type { Context } from '@/lib/owner/context';
import { splitBy } from '@/lib/payoff/group';
import { allRows } from '@/lib/payoff/store';
import { recordOutcome } from '@/lib/supervisor/assignments/attempts';
import type { RunState } from '@/lib/supervisor/state/state';

function audit(state: RunState, outcome: 'pass' | 'fail', note: string): void {
  if (state.run.outcome === outcome) return;
  state.editRun({ outcome });
  recordOutcome(state, state.run.attempt, outcome === 'pass', 'audit');
  state.log(HEADCOUNT, OWNER, 'note', note);
}

const markReverted = ({ changes }: Context, runId: string, revertedBy: string) =>
  changes.change(runId, (state) => {
    audit(state, 'fail', `Reverted by ${revertedBy.slice(0, 7)}, so it now counts as a failure.`);
    state.outbox.extras.push((tx) =>
      tx.insert(revertedRuns).values({ runId, revertedBy }).onConflictDoNothing(),
    );
  });

async function markRestored({ db, changes }: Context, runId: string, commit: string): Promise<void> {
  // A failure that the referee or the owner found stands.
  const wasAudited = (await allRows(db)).some((row) => row.runId === runId && row.anchor === 'audit');
  await changes.change(runId, (state) => {
    if (wasAudited) audit(state, 'pass', `Restored by ${commit.slice(0, 7)}, so it now counts as a success.`);
    state.outbox.extras.push((tx) => tx.delete(revertedRuns).where(eq(revertedRuns.runId, runId)));
  });
}

/** Makes the row of a merged run a failure once its change is undone, and a success if it is put back. */
export async function correctReverts(context: Context): Promise<void> {
  const merged = await context.db
    .select({
      id: runs.id,
      repository: teams.repository,
      branch: runs.branch,
      base: runs.base,
      commit: runs.commit,
      mergedAs: runs.mergedAs,
      revertedBy: revertedRuns.revertedBy,
    })
    .from(runs)
    .innerJoin(teams, eq(teams.id, runs.teamId))
    .leftJoin(revertedRuns, eq(revertedRuns.runId, runs.id))
    .where(and(isNotNull(runs.mergedAs), isNotNull(runs.attempt)))
    .orderBy(runs.id);

  for (const group of splitBy(
    merged,
    (run) => run.repository,
    (run) => run.branch,
  )) {
    const { repository, branch } = group[0] ?? {};
    if (!repository || !branch) continue;
    const changes = group.map(({ base, commit, mergedAs }) => {
      return { base: base ?? '', commit: commit ?? '', mergedAs: mergedAs ?? '' };
    });
    const words = await lastWordsOn(repository, branch, changes).catch((error) => {
      // A repository or a branch that is gone says nothing of what was merged into it.
      if (!isProblem(error)) throw error;
    });
    for (const [at, { id, revertedBy }] of group.entries()) {
      const word = words?.[at];
      if (word?.isUndone && !revertedBy) await markReverted(context, id, word.commit);
      if (word?.isUndone === false && revertedBy) await markRestored(context, id, word.commit);
    }
  }
}
