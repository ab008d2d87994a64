import type { RunStatus } from '@/lib/core/words';
import { workThroughAgenda } from './assignments/agenda';
import { giveUpRunaways } from './assignments/delegation';
import { startFollowUps } from './assignments/follow-ups';
import { verdictOn } from './assignments/repairs';
import { openCards } from './cards/cards';
import { awaitsOwner } from './delivery/hooks';
import { syncBudgetCard } from './money/budget-card';
import { returnUnusedGrant } from './money/grants';
import { shareMoney } from './money/holds';
import type { Result } from './pattern';
import { endRun } from './run/run-end';
import { windDown } from './run/wind-down';
import type { Assignment } from './state/records';
import type { RunState } from './state/state';
import { topAssignment } from './team/hierarchy';

/** Draws the consequences of a change, in the commit that makes it, so that no rule has to remember them. */
export function settle(state: RunState): void {
  if (state.run.endedAt) return;
  giveUpRunaways(state);
  workThroughAgenda(state);
  if (state.run.wrappingUp) windDown(state);
  startFollowUps(state);
  shareMoney(state);
  syncBudgetCard(state);

  const top = topAssignment(state);
  if (top?.result && isQuiet(state)) return endRun(state, finalStatus(state, top, top.result));
  const status = liveStatus(state);
  if (status !== state.run.status) state.editRun({ status });
  if (status !== 'running') returnUnusedGrant(state);
}

const isQuiet = (state: RunState): boolean =>
  state.chores.size === 0 &&
  !state.assignments.find((assignment) => assignment.status !== 'closed') &&
  !awaitsOwner(state);

function finalStatus({ run }: RunState, { brief }: Assignment, { ending, veto }: Result): RunStatus {
  if (ending === 'stopped') return 'stopped';
  const isWrong = verdictOn(brief, run.check).result === 'fail' || (run.outcome === 'fail' && !run.mergedAs);
  if (ending === 'finished' && !isWrong && !veto) return 'done';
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
