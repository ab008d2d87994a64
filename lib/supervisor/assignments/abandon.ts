import { OWNER } from '@/lib/core/words';
import { openCards, withdraw } from '@/lib/supervisor/cards/cards';
import { cancelChores } from '@/lib/supervisor/chores/errands';
import { mustFinish } from '@/lib/supervisor/delivery/hooks';
import type { Assignment } from '@/lib/supervisor/state/records';
import type { RunState } from '@/lib/supervisor/state/state';
import { workOutFor } from '@/lib/supervisor/team/hierarchy';
import { dismiss } from '@/lib/supervisor/team/interrupt';

/** Ends the turns, checks and card that belong to this assignment itself. */
function standDown(state: RunState, assignment: Assignment, reason: string): void {
  for (const agent of state.busy().filter((each) => each.assignmentId === assignment.id)) {
    const to = agent.handle === assignment.head ? (assignment.reportsTo ?? OWNER) : assignment.head;
    dismiss(state, agent);
    state.log(agent.handle, to, 'stopped', reason);
  }
  cancelChores(
    state,
    (errand) => 'assignmentId' in errand && errand.assignmentId === assignment.id && !mustFinish(errand),
  );
  withdraw(
    state,
    openCards(state).filter(
      ({ detail }) => 'assignmentId' in detail && detail.assignmentId === assignment.id,
    ),
  );
}

export function markClosed(state: RunState, assignment: Assignment): void {
  if (assignment.status === 'open') state.ledger.release(state.ledger.lease(assignment.leaseId));
  state.assignments.edit(assignment, { status: 'closed' });
}

/** Stops all who work on the assignment or for its head. Their files and conversations are kept. */
export function stopWork(state: RunState, assignment: Assignment, reason: string): void {
  const head = state.findAgent(assignment.head);
  for (const below of head ? workOutFor(state, head) : []) {
    standDown(state, below, reason);
    markClosed(state, below);
  }
  standDown(state, assignment, reason);
}

/** Gives up an assignment. It has no result, so it makes no payoff row. */
export function abandon(state: RunState, assignment: Assignment, reason: string): void {
  stopWork(state, assignment, reason);
  markClosed(state, assignment);
  const { parentId, head: handle, brief } = assignment;
  if (!parentId) return;
  const cost = state.ledger.lease(assignment.leaseId).spent;
  const result = { ending: 'stopped' as const, report: reason, commit: brief.base, outcome: null };
  state.agenda.push({
    do: 'tell',
    assignmentId: parentId,
    event: { ...result, type: 'returned', handle, cost },
  });
}
