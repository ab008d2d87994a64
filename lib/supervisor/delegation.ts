import { markClosed, stopWork } from './abandon';
import type { Delegation, Effect } from './pattern';
import { propose, proposeRun } from './proposal';
import type { Assignment } from './records';
import type { RunState } from './state';

/** The delegate draws on its parent's lease as it goes, so one cap and one hold cover them all. */
export function delegate(state: RunState, parent: Assignment, { handle, ladder, ...job }: Delegation): void {
  const { task, notes, base, start, referee } = job;
  // The parent's forecast was for another shape, so it is not passed on as a prediction for this one.
  const plan = { ...parent.plan, ...ladder[0], ladder, rungChances: [] };
  const place = { head: handle, reportsTo: parent.head, parentId: parent.id };
  const { id, leaseId } = propose(state, {
    ...place,
    task,
    notes,
    base,
    start,
    referee,
    plan,
    judge: null,
    measured: true,
  });
  state.ledger.open(leaseId, parent.leaseId, null);
  state.agenda.push({ do: 'begin', assignmentId: id });
}

export function handOver(
  state: RunState,
  opening: Assignment,
  { base, referee }: Extract<Effect, { type: 'hand-over' }>,
): void {
  stopWork(state, opening, 'The work has been handed over.');
  markClosed(state, opening);
  state.editRun({ referee: referee ?? state.run.referee, options: null });
  const origin = base ? { base, start: base } : { base: opening.base, start: opening.brief.base };
  state.agenda.push({ do: 'begin', assignmentId: proposeRun(state, state.run.plan, origin).id });
}
