import type { Lease } from '@/lib/ledger/ledger';
import { addChore } from '@/lib/supervisor/chores/errands';
import type { Agent, Assignment } from '@/lib/supervisor/state/records';
import type { RunState } from '@/lib/supervisor/state/state';
import { superiorsOf } from '@/lib/supervisor/team/hierarchy';
import { leaseIdOf } from './proposal';
import { startPattern } from './protocol';

/** A manager's next call is left this many times what it keeps back, however much its hires want. */
const MANAGER_MARGIN = 2;

/** The lease that an agent's own assignments draw on, opened with those above it if this run has none yet. */
export function leaseFor(state: RunState, agent: Agent): Lease {
  const [manager] = superiorsOf(state, agent);
  if (!manager) return state.ledger.root;
  return state.ledger.open(leaseIdOf(state, agent.handle), leaseFor(state, manager).id, agent.allowance);
}

/** Carves the assignment's lease, which must be open, and starts its pattern once the referee has been run. */
export function begin(state: RunState, assignment: Assignment): void {
  const lease = state.ledger.lease(assignment.leaseId);
  if (assignment.reportsTo !== null)
    state.ledger.carve(lease, MANAGER_MARGIN * state.agent(assignment.reportsTo).kept);
  state.assignments.edit(assignment, { status: 'open', spentBefore: lease.spent, createdAt: new Date() });
  if (assignment.referee && !assignment.brief.referee)
    addChore(state, { do: 'baseline', assignmentId: assignment.id });
  else startPattern(state, assignment);
}
