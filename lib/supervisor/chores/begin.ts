import { begin } from '@/lib/supervisor/assignments';
import { proposeRun } from '@/lib/supervisor/proposal';
import type { ChoreContext, ChoreWork } from './context';

export async function baseOf({ team, run, files }: ChoreContext): Promise<string> {
  const repository = team.repository && run.branch ? { path: team.repository, branch: run.branch } : null;
  return run.base ?? files.importBase(repository, run.baseRef ?? undefined);
}

/** Fixes the commit that the run starts from, and gives the need to its head. */
export const beginRun: ChoreWork<'begin'> = async (context) => {
  const { run, files } = context;
  const base = await baseOf(context);
  const holdout = run.referee?.holdout ?? [];
  const start = run.start ?? (holdout.length > 0 ? await files.withhold(base, holdout) : base);
  const plan = { ...run.plan, pattern: run.opening ?? run.plan.pattern };
  return (state) => begin(state, proposeRun(state, plan, { base, start }));
};
