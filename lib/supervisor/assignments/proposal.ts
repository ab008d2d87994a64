import { digestOf } from '@/lib/core/digest';
import { newId } from '@/lib/core/id';
import type { Shape } from '@/lib/core/words';
import { isQuestion } from '@/lib/planner/task-type';
import type { Plan } from '@/lib/planner/types';
import type { Brief } from '@/lib/supervisor/pattern';
import type { Assignment } from '@/lib/supervisor/state/records';
import type { RunState } from '@/lib/supervisor/state/state';
import type { Referee } from '@/lib/verify/types';

export interface Proposal {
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
  /** The assignment whose pattern delegates this one. */
  parentId?: string;
  options?: unknown;
}

export const leaseIdOf = ({ run }: RunState, head: string): string =>
  head === run.head ? run.id : `${run.id}/${head}`;

const shapeOf = ({ pattern, model, width }: Shape): Shape => ({ pattern, model, width });

export function propose(state: RunState, job: Proposal): Assignment {
  const { head, reportsTo, task, notes, plan, referee, judge, base, measured } = job;
  return state.assignments.add({
    id: newId('job'),
    runId: state.run.id,
    position: state.assignments.size,
    head,
    reportsTo,
    parentId: job.parentId ?? null,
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
      labels: plan.labels,
      base: job.start,
      referee: job.signed ?? null,
      isQuestion: !referee?.isFinal && isQuestion(task, plan.taskType),
      options: job.options ?? null,
      judge: judge === null ? null : { criteria: judge, digest: digestOf([judge, plan.model]) },
    },
    state: null,
    result: null,
    repairs: null,
    measured,
    spentBefore: 0,
    createdAt: new Date(),
  });
}

/** The run's need, for its head. */
export function proposeRun(
  state: RunState,
  plan: Plan,
  { base, start }: Pick<Proposal, 'base' | 'start'>,
): Assignment {
  const { head, request, referee, judge, options } = state.run;
  state.editRun({ base, start });
  // A head that comes back with all it learned before is no measure of its shape.
  const measured = (state.findAgent(head)?.runId ?? state.run.id) === state.run.id;
  const need = { task: request.need, notes: request.notes };
  return propose(state, {
    ...need,
    head,
    reportsTo: null,
    plan,
    referee,
    judge,
    options,
    base,
    start,
    measured,
  });
}
