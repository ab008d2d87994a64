import type { RunState } from '@/lib/supervisor/state/state';
import { begin } from './assignments';
import { tellPattern } from './protocol';

export function workThroughAgenda(state: RunState): void {
  for (let item = state.agenda.shift(); item; item = state.agenda.shift()) {
    const assignment = state.assignments.get(item.assignmentId);
    if (assignment.status === 'closed' || assignment.result) continue;
    if (item.do === 'begin') begin(state, assignment);
    else tellPattern(state, assignment, item.event);
  }
}
