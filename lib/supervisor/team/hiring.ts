import { formatUsd, fromUsd, type Money } from '@/lib/core/money';
import { badInput, refused } from '@/lib/core/problem';
import { prompt } from '@/lib/core/prompt';
import { oneLine, storable } from '@/lib/core/text';
import { HEADCOUNT, OWNER } from '@/lib/core/words';
import { markClosed } from '@/lib/supervisor/assignments/abandon';
import { begin } from '@/lib/supervisor/assignments/assignments';
import { type Proposal, propose } from '@/lib/supervisor/assignments/proposal';
import { raiseCard } from '@/lib/supervisor/cards/cards';
import type { Agent, Assignment } from '@/lib/supervisor/state/records';
import type { RunState } from '@/lib/supervisor/state/state';
import { superiorsOf } from './hierarchy';
import { deliver } from './inbox';

const MOST_LEVELS = 20;

export interface Hire extends Pick<Proposal, 'head' | 'task' | 'notes' | 'plan' | 'referee' | 'start'> {
  need: string;
  /** The shape in words, for the card. */
  described: string;
  hasOwnBudget: boolean;
}

function checkHire(state: RunState, manager: Agent, handle: string): void {
  if (state.run.wrappingUp)
    throw refused('The run is wrapping up, so nobody can be hired. Report what is done and what is left.');
  if (handle === OWNER || handle === HEADCOUNT)
    throw badInput(`The handle @${handle} is reserved. Choose another.`);
  if (
    state.findAgent(handle) ||
    state.assignments.find(({ head, status }) => head === handle && status !== 'closed')
  ) {
    throw badInput(`@${handle} is already on the team. Send it a directive, or choose another handle.`);
  }
  if (superiorsOf(state, manager).length + 1 >= MOST_LEVELS) {
    throw refused(
      `A team has at most ${MOST_LEVELS} levels, and you are on the last. Do this work yourself.`,
    );
  }
}

/** Starts the hire at once when hires are auto, and otherwise raises its card. */
export function requestHire(state: RunState, manager: Agent, hire: Hire): 'started' | 'asked' {
  const { head: handle, need, plan, referee } = hire;
  checkHire(state, manager, handle);
  const assignment = propose(state, {
    ...hire,
    // No program can be started with a NUL in its arguments.
    referee: referee && { ...referee, command: storable(referee.command) },
    reportsTo: manager.handle,
    judge: null,
    base: hire.start,
    measured: true,
  });
  const amount = fromUsd(plan.budgetUsd);
  if (state.team.hires === 'auto') {
    // With no amount named by anyone, a ceiling would only be a guess that ends in a needless hold.
    acceptHire(state, assignment, hire.hasOwnBudget ? amount : null);
    return 'started';
  }
  raiseCard(state, {
    title: `@${manager.handle} wants to start @${handle}: ${hire.described}, up to ${formatUsd(plan.budgetUsd)}, for “${oneLine(need, 160)}”`,
    recommendation:
      'Approve if this is worth a worker of its own. The money comes out of the cap you have approved.',
    detail: { kind: 'hire', assignmentId: assignment.id, handle, need, plan },
    amount,
    asker: manager.handle,
  });
  return 'asked';
}

const managerOf = (state: RunState, { reportsTo }: Assignment): Agent =>
  state.agent(reportsTo ?? state.run.head);

export function acceptHire(state: RunState, assignment: Assignment, ceiling: Money | null): void {
  state.ledger.openForHire(assignment.leaseId, state.leaseOf(managerOf(state, assignment)).id, ceiling);
  begin(state, assignment);
}

export function declineHire(state: RunState, assignment: Assignment, reason: string | undefined): void {
  const manager = managerOf(state, assignment);
  const text = prompt('mail/hire-denied', { handle: assignment.head, reason });
  markClosed(state, assignment);
  state.log(OWNER, manager.handle, 'directive', text);
  deliver(state, manager, text, 'now');
}

/** Only the manager who wrote a referee can mend it, so that manager is told and the run goes on. */
export function refuseReferee(state: RunState, assignment: Assignment, cause: string): void {
  const manager = managerOf(state, assignment);
  const text = prompt('mail/hire-refused', { handle: assignment.head, cause });
  markClosed(state, assignment);
  state.log(HEADCOUNT, manager.handle, 'directive', text);
  deliver(state, manager, text, 'now');
}
