import { isDeepStrictEqual } from 'node:util';
import { digestOf } from '@/lib/core/digest';
import { toUsd } from '@/lib/core/money';
import type { Anchor, RefereeAuthor } from '@/lib/payoff/row';
import { recordRow } from '@/lib/payoff/store';
import type { Measured } from '@/lib/supervisor/pattern';
import type { Attempt } from '@/lib/supervisor/state/progress';
import type { Assignment } from '@/lib/supervisor/state/records';
import type { RunState } from '@/lib/supervisor/state/state';

/** A delegate has its parent's referee. A hire has the one that its manager wrote, and so has its follow-up. */
export function refereeAuthorOf(state: RunState, assignment: Assignment): RefereeAuthor | null {
  const { referee, reportsTo, parentId, brief } = assignment;
  if (!referee) return brief.judge && 'judge';
  if (parentId) return refereeAuthorOf(state, state.assignments.get(parentId)) ?? 'owner';
  if (reportsTo !== null) return 'agent';
  return referee.isSigned ? 'signed' : 'owner';
}

/** Null when the attempt says nothing of its shape: it was scripted, steered or cut short. */
export function attemptOf(
  state: RunState,
  assignment: Assignment,
  { shape, cost, failedRungs }: Measured,
): Attempt | null {
  if (!assignment.measured || state.team.demo) return null;
  const { plan, brief } = assignment;
  const rung = failedRungs.length;
  const wasPlanned = isDeepStrictEqual(plan.ladder[rung], shape);
  const paysForPlanning = assignment.reportsTo === null && wasPlanned && rung === 0;
  return {
    key: `${assignment.id}/${shape.pattern}/${shape.model}/${shape.width}/${rung}`,
    row: {
      ...shape,
      taskType: plan.taskType,
      // The same need on the same commit is the same task, so that a second try pairs with the first.
      taskId: digestOf([
        brief.task,
        state.team.repository && (assignment.parentId ? brief.base : assignment.base),
      ]).slice(0, 16),
      costUsd: toUsd(cost),
      effort: plan.effort,
      capUsd: toUsd(state.ledger.lease(assignment.leaseId).ceiling ?? 0) || null,
      failedRungs,
      seconds: Math.round((Date.now() - assignment.createdAt.getTime()) / 1000),
      refereeBy: refereeAuthorOf(state, assignment),
      predicted: wasPlanned ? ((plan.rungChances ?? [plan.chance.mean])[rung] ?? null) : null,
      planningUsd: paysForPlanning ? toUsd(state.run.planningCost) : null,
      runId: state.run.id,
    },
  };
}

/** Writes the payoff row in the commit that decides its outcome. A later word on it replaces the row. */
export function recordOutcome(
  state: RunState,
  attempt: Attempt | null,
  success: boolean,
  anchor: Anchor,
): void {
  if (attempt)
    state.outbox.extras.push((tx) =>
      recordRow(tx, attempt.key, { ...attempt.row, success, anchor, at: new Date() }),
    );
}
