import { begin } from '@/lib/supervisor/assignments/assignments';
import { proposeRun } from '@/lib/supervisor/assignments/proposal';
import { dropUndoneWork } from '@/lib/supervisor/delivery/undone';
import { attachedTo, enclose } from '@/lib/supervisor/turn/attachments';
import { guidedFoldersIn } from '@/lib/supervisor/turn/guides';
import type { ChoreContext, ChoreWork } from './context';

export async function baseOf({ team, run, files }: ChoreContext): Promise<string> {
  const repository = team.repository && run.branch ? { path: team.repository, branch: run.branch } : null;
  return run.base ?? files.importBase(repository, run.baseRef ?? undefined);
}

/** Fixes the commit that the run starts from, and gives the need to its head. */
export const beginRun: ChoreWork<'begin'> = async (context) => {
  const { services, team, run, files } = context;
  const base = await baseOf(context);
  const holdout = run.referee?.holdout ?? [];
  const start = run.start ?? (holdout.length > 0 ? await files.withhold(base, holdout) : base);
  const plan = { ...run.plan, pattern: run.opening ?? run.plan.pattern };
  const [paths, attached] = await Promise.all([
    team.repository ? files.trees.list(start) : [],
    attachedTo(services.db, run.id),
  ]);
  const dropUndone = team.repository && !run.base ? await dropUndoneWork(context, base, start) : null;
  return (state) => {
    dropUndone?.(state);
    state.editRun({ guidedFolders: guidedFoldersIn(paths) });
    // One who is briefed for the first time gets them then.
    const head = state.findAgent(run.head);
    if (head?.briefingId) enclose(state, head, attached);
    begin(state, proposeRun(state, plan, { base, start }));
  };
};
