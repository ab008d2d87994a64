import type { ChoreContext } from '@/lib/supervisor/chores/context';
import type { Target } from '@/lib/workspace/delivery/merge';
import type { TeamFiles } from '@/lib/workspace/types';

export function targetOf({ team, run }: Pick<ChoreContext, 'team' | 'run'>): Target {
  if (!team.repository || !run.branch) throw new Error(`Run ${run.id} has no repository`);
  return { path: team.repository, branch: run.branch };
}

/** Where a commit stands against the tip of the owner's branch, as that is now. */
export async function standingOf(files: TeamFiles, target: Target, commit: string) {
  const tip = await files.importBase(target);
  const fork = await files.forkOf(tip, commit);
  /** It shares the branch's history, and is not in it yet. */
  const isMergeable = fork !== null && fork !== commit;
  const trial = isMergeable ? await files.trees.combine(tip, commit, 'Try the merge') : commit;
  return { tip, isMergeable, conflicts: typeof trial === 'string' ? [] : trial.conflicts };
}
