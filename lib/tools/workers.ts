import { refused } from '@/lib/core/problem';
import { vetoOf } from '@/lib/supervisor/assignments/protocol';
import type { Agent } from '@/lib/supervisor/state/records';
import type { RunState } from '@/lib/supervisor/state/state';
import { isUnder } from '@/lib/supervisor/team/hierarchy';

/** A manager's tools reach only those below it. */
export function workerOf(state: RunState, manager: Agent, handle: string): Agent {
  const worker = state.agent(handle);
  if (!isUnder(state, worker, manager)) throw refused(`@${handle} does not work for you.`);
  return worker;
}

/** The commit that holds a worker's work. For the head of a team, that is the team's result and not its own checkout. */
export function workOf(state: RunState, manager: Agent, handle: string): { commit: string; veto?: string } {
  const worker = workerOf(state, manager, handle);
  const assignment = state.assignments.lookUp(worker.assignmentId);
  if (assignment?.head !== handle) return { commit: worker.commit };
  return { commit: assignment.result?.commit ?? worker.commit, veto: vetoOf(state, assignment) };
}
