import { digestOf } from '@/lib/core/digest';
import { newId } from '@/lib/core/id';
import type { Shape } from '@/lib/core/words';
import type { Lease } from '@/lib/ledger/ledger';
import type { Plan } from '@/lib/planner/types';
import type { Referee } from '@/lib/workspace/types';
import { addChore } from './errands';
import { superiorsOf } from './hierarchy';
import type { Brief } from './pattern';
import { startPattern } from './protocol';
import type { Agent, Assignment } from './records';
import type { RunState } from './state';

/** A manager's next call is left this many times what it keeps back, however much its hires want. */
const MANAGER_MARGIN = 2;

export interface Job {
  head: string;
  reportsTo: string | null;
  task: string;
  notes: string;
  plan: Plan;
  referee: Referee | null;
  judge: string | null;
  /** What the referee compares with, and what members start from. */
  base: string;
  start: string;
  measured: boolean;
  /** The referee as it was signed and first run, when an earlier assignment did that. */
  signed?: Brief['referee'];
}

export const leaseIdOf = ({ run }: RunState, head: string): string =>
  head === run.head ? run.id : `${run.id}/${head}`;

/** The lease that an agent's own assignments draw on, opened with those above it if this run has none yet. */
export function leaseFor(state: RunState, agent: Agent): Lease {
  const [manager] = superiorsOf(state, agent);
  if (!manager) return state.ledger.root;
  return state.ledger.open(leaseIdOf(state, agent.handle), leaseFor(state, manager).id, agent.allowance);
}

const shapeOf = ({ pattern, model, width }: Shape): Shape => ({ pattern, model, width });

export function propose(state: RunState, job: Job): Assignment {
  const { head, reportsTo, task, notes, plan, referee, judge, base, measured } = job;
  return state.assignments.add({
    id: newId('job'),
    runId: state.run.id,
    position: state.assignments.size,
    head,
    reportsTo,
    leaseId: leaseIdOf(state, head),
    status: 'proposed',
    plan,
    referee,
    base,
    brief: {
      task,
      notes,
      head,
      shape: shapeOf(plan),
      ladder: plan.ladder,
      base: job.start,
      referee: job.signed ?? null,
      judge: judge === null ? null : { criteria: judge, digest: digestOf([judge, plan.model]) },
    },
    state: null,
    result: null,
    measured,
    spentBefore: 0,
    createdAt: new Date(),
  });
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
