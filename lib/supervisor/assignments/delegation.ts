import { fromUsd, type Money, toUsd } from '@/lib/core/money';
import { exhaustedBy, heldForMoney } from '@/lib/supervisor/money/budget-card';
import type { Delegation, Effect, Result } from '@/lib/supervisor/pattern';
import type { Attempt } from '@/lib/supervisor/state/progress';
import type { Assignment } from '@/lib/supervisor/state/records';
import type { RunState } from '@/lib/supervisor/state/state';
import { abandon, markClosed, stopWork } from './abandon';
import { attemptOf } from './attempts';
import { propose, proposeRun } from './proposal';

/** What a pattern may add to a delegation. */
export interface Terms {
  /** For the delegate's payoff row, in place of the parent's. */
  taskType?: string;
  /** The most that it may spend. There it is given up, and returns with `OVER_ITS_CAP` as its report. */
  cap?: Money;
  /** It is the parent's own job, so it has the parent's referee as that was signed, and the parent's base. */
  inherits?: true;
}

export const OVER_ITS_CAP = 'Given up: it has spent all that one attempt may.';
const OVER_ITS_SHARE = 'Given up: it has spent half of the run’s cap, which is too small for it.';

/** Its own cap, but never more than half of the run's, which the owner can change. */
const ceilingFor = (state: RunState, cap: Money): Money =>
  Math.min(cap, Math.floor((state.ledger.root.ceiling ?? 0) / 2));

/** The delegate draws on its parent's lease as it goes, so one cap and one hold cover them all. */
export function delegate(state: RunState, parent: Assignment, job: Delegation & Terms): void {
  const { handle, task, notes, ladder, start, cap, taskType = parent.plan.taskType } = job;
  const { base, referee } = job.inherits ? parent : job;
  const { id, leaseId } = propose(state, {
    head: handle,
    reportsTo: parent.head,
    parentId: parent.id,
    task,
    notes,
    base,
    start,
    referee,
    signed: job.inherits && parent.brief.referee,
    // The parent's forecast was for another shape, so it is not passed on as a prediction for this one.
    plan: {
      ...parent.plan,
      ...ladder[0],
      ladder,
      rungChances: [],
      taskType,
      ...(cap && { budgetUsd: toUsd(cap) }),
    },
    judge: null,
    measured: true,
  });
  state.ledger.open(leaseId, parent.leaseId, cap ? ceilingFor(state, cap) : null);
  state.agenda.push({ do: 'begin', assignmentId: id });
}

/** Ends the delegates that are held at a cap of their own. One that could not even begin is left to the owner. */
export function giveUpRunaways(state: RunState): void {
  const exhausted = exhaustedBy(state, heldForMoney(state)).filter((lease) => lease.spent > 0);
  for (const lease of exhausted) {
    const runaway = state.assignments.find(
      ({ leaseId, parentId, status }) => leaseId === lease.id && parentId !== null && status === 'open',
    );
    if (!runaway) continue;
    const cap = fromUsd(runaway.plan.budgetUsd);
    const ceiling = ceilingFor(state, cap);
    if (ceiling > (lease.ceiling ?? 0)) state.ledger.setCeiling(lease, ceiling);
    else abandon(state, runaway, ceiling < cap ? OVER_ITS_SHARE : OVER_ITS_CAP);
  }
}

/** The row of the delegate whose work the parent has kept, which is what a verdict or a revert corrects. */
export function keptAttempt(state: RunState, parent: Assignment, { commit }: Result): Attempt | null {
  if (commit === parent.brief.base) return null;
  const kept = state.assignments.find(
    ({ parentId, result }) => parentId === parent.id && result?.commit === commit,
  );
  if (!kept?.result) return null;
  const { spent: cost } = state.ledger.lease(kept.leaseId);
  const { attempt = { shape: kept.brief.shape, cost, failedRungs: [] } } = kept.result;
  return attempt && attemptOf(state, kept, attempt);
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
