import { workThroughAgenda } from '@/lib/supervisor/assignments/agenda';
import { close } from '@/lib/supervisor/assignments/closing';
import { finishedWorkOf, vetoOf } from '@/lib/supervisor/assignments/protocol';
import { openCards } from '@/lib/supervisor/cards/cards';
import { pausedOn } from '@/lib/supervisor/money/holds';
import type { Assignment } from '@/lib/supervisor/state/records';
import type { RunState } from '@/lib/supervisor/state/state';
import { workOutFor } from '@/lib/supervisor/team/hierarchy';
import { wake } from '@/lib/supervisor/team/status';

function expectsMore(state: RunState, { id }: Assignment): boolean {
  const isOwn = (thing: object) => 'assignmentId' in thing && thing.assignmentId === id;
  return (
    state.busy().some(isOwn) ||
    state.chores.all().some(({ errand }) => isOwn(errand)) ||
    openCards(state).some(({ detail }) => isOwn(detail)) ||
    state.assignments.all().some(({ parentId, status }) => parentId === id && status !== 'closed')
  );
}

/** Wrapping up cuts patterns short and drops hires and questions, so some would wait for what never comes. */
export function windDown(state: RunState): void {
  // Innermost first, so that a pattern hears of what it delegated before it is cut short itself.
  for (const assignment of state.assignments.all().reverse()) {
    if (assignment.status !== 'open' || expectsMore(state, assignment)) continue;
    const {
      report = 'Wrapped up before the work was complete.',
      commit = state.agent(assignment.head).commit,
    } = finishedWorkOf(state, assignment) ?? {};
    close(state, assignment, { ending: 'stopped', report, commit, veto: vetoOf(state, assignment) });
    workThroughAgenda(state);
  }
  for (const agent of pausedOn(state.busy(), 'others')) {
    if (workOutFor(state, agent).length === 0) wake(state, agent);
  }
}
