import { begin, propose } from '@/lib/supervisor/assignments';
import type { ChoreWork } from './context';

/** Fixes the commit that the run starts from, and gives the need to its head. */
export const beginRun: ChoreWork<'begin'> = async ({ team, run, files }) => {
  const repository =
    team.repository && run.branch ? { path: team.repository, branch: run.branch, commit: '' } : null;
  const base = run.base ?? (await files.importBase(repository));
  const holdout = run.referee?.holdout ?? [];
  const start = run.start ?? (holdout.length > 0 ? await files.withhold(base, holdout) : base);

  return (state) => {
    const { head, request, plan, referee, judge } = state.run;
    state.editRun({ base, start });
    // A head that comes back with all it learned before is no measure of its shape.
    const measured = state.findAgent(head) === undefined;
    const job = { head, reportsTo: null, task: request.need, notes: request.notes, plan, referee, judge };
    begin(state, propose(state, { ...job, base, start, measured }));
  };
};
