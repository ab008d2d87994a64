import type { RunStatus } from '@/lib/core/words';
import { syncBudgetCard } from './budget-card';
import { openCards } from './cards';
import { close } from './closing';
import { startFollowUps } from './follow-ups';
import { topAssignment, workOutFor } from './hierarchy';
import { pausedOn, shareMoney } from './holds';
import type { Result } from './pattern';
import { endRun } from './run-end';
import type { RunState } from './state';
import { wake } from './status';

/** Draws the consequences of a change, in the commit that makes it, so that no rule has to remember them. */
export function settle(state: RunState): void {
  if (state.run.endedAt) return;
  if (state.run.wrappingUp) windDown(state);
  startFollowUps(state);
  shareMoney(state);
  syncBudgetCard(state);

  const result = topAssignment(state)?.result;
  if (result && isQuiet(state)) return endRun(state, finalStatus(state, result));
  const status = liveStatus(state);
  if (status !== state.run.status) state.editRun({ status });
}

const isQuiet = (state: RunState): boolean =>
  state.chores.size === 0 &&
  !state.assignments.find((assignment) => assignment.status !== 'closed') &&
  openCards(state, 'merge').length === 0;

function finalStatus({ run }: RunState, { ending, check, veto }: Result): RunStatus {
  if (ending === 'stopped') return 'stopped';
  if (ending === 'finished' && check?.result !== 'fail' && !veto) return 'done';
  return run.wrappingUp ? 'stopped' : 'failed';
}

function liveStatus(state: RunState): RunStatus {
  const busy = state.busy();
  if (busy.some((agent) => agent.status === 'working') || state.chores.find((chore) => chore.dueAt))
    return 'running';
  return busy.some((agent) => agent.status === 'held') || openCards(state, 'retry').length > 0
    ? 'held'
    : 'waiting';
}

/** Wrapping up cuts patterns short and drops hires and questions, so some would wait for what never comes. */
function windDown(state: RunState): void {
  const active = new Set([
    ...state.busy().map((agent) => agent.assignmentId),
    ...state.chores.all().map(({ errand }) => ('assignmentId' in errand ? errand.assignmentId : '')),
  ]);
  for (const assignment of state.assignments.filter(
    ({ id, status }) => status === 'open' && !active.has(id),
  )) {
    const { commit } = state.agent(assignment.head);
    const report = assignment.result?.report ?? 'Wrapped up before the work was complete.';
    close(state, assignment, { ending: 'stopped', report, commit: assignment.result?.commit ?? commit });
  }
  for (const agent of pausedOn(state.busy(), 'others')) {
    if (workOutFor(state, agent).length === 0) wake(state, agent);
  }
}
