import { isProblem } from '@/lib/core/problem';
import { oneLine, plural } from '@/lib/core/text';
import { HEADCOUNT, OWNER } from '@/lib/core/words';
import { raiseCard } from '@/lib/supervisor/cards';
import type { ChoreWork } from '@/lib/supervisor/chores/context';
import { checkWork, refereedAssignment } from '@/lib/supervisor/chores/referee';
import { resultDiff } from '@/lib/supervisor/diffs';
import { topAssignment } from '@/lib/supervisor/hierarchy';
import type { Check, MergeResult } from '@/lib/workspace/types';

function recommend(before: Check | null, after: Check | null): string {
  if (!before || !after) return 'Nothing has checked this work, so read the diff before you merge.';
  if (after.result !== 'pass') return 'The referee fails on this commit. Merge only if you know why.';
  const restored =
    after.restored.length > 0
      ? ` The work also changes ${plural(after.restored.length, 'file')} of the referee’s, which the check put back: read those.`
      : '';
  return before.result === 'pass'
    ? `No regressions, but the referee passed before the work too, so it proves nothing new. Read the diff.${restored}`
    : `Merge. The referee failed before the work and passes on this commit.${restored}`;
}

/** Raises the merge card for the run's result, which the referee has seen by then. */
const offer: ChoreWork<'offer'> = async (context) => {
  const { run, files } = context;
  const { branch, commit: work } = run;
  const top = await context.read(topAssignment);
  if (!top || !work || !branch) throw new Error(`Run ${run.id} has nothing to merge`);
  const isUnchecked = top.referee && run.check?.commit !== work;
  const check = isUnchecked
    ? await checkWork(context, await refereedAssignment(context, top.id), work)
    : run.check;
  const commit = check?.commit ?? work;
  const { files: changed } = await resultDiff(files, { ...run, check, commit });

  return (state) => {
    if (changed.length === 0) return state.editRun({ commit: null });
    const before = top.brief.referee?.before ?? null;
    state.editRun({ check, commit });
    raiseCard(state, {
      title: `Merge ${plural(changed.length, 'changed file')} into ${branch}?`,
      recommendation: recommend(before, check),
      detail: {
        kind: 'merge',
        commit,
        branch,
        files: changed,
        before,
        after: check,
        report: run.report ?? '',
      },
    });
  };
};

/** Merges exactly the commit that the card showed. If that cannot be done, the card opens again and says why. */
const merge: ChoreWork<'merge'> = async ({ team, run, files, read }, { cardId }) => {
  const { detail } = await read((state) => state.cards.get(cardId));
  if (detail.kind !== 'merge' || !team.repository) throw new Error(`Card ${cardId} offers no merge`);
  const { branch, commit } = detail;
  const result = await files
    .merge({ path: team.repository, branch }, commit, oneLine(run.request.need, 72))
    .catch((error): MergeResult => {
      if (!isProblem(error)) throw error;
      return { merged: false, explanation: error.message };
    });

  return (state) => {
    if (!result.merged) {
      return state.cards.edit(state.cards.get(cardId), {
        status: 'open',
        answeredAt: null,
        problem: result.explanation,
      });
    }
    state.editRun({ mergedAs: result.commit });
    state.log(HEADCOUNT, OWNER, 'note', `Merged into ${branch} as ${result.commit.slice(0, 7)}.`);
  };
};

export const DELIVERY_WORK = { offer, merge };
