import { formatMoney } from '@/lib/core/money';
import { prompt } from '@/lib/core/prompt';
import { clip } from '@/lib/core/text';
import { type Outcome, OWNER } from '@/lib/core/words';
import { addChore } from '@/lib/supervisor/chores/errands';
import { offerResult } from '@/lib/supervisor/delivery/hooks';
import { rememberResult } from '@/lib/supervisor/memory/remember';
import type { Reported, Result } from '@/lib/supervisor/pattern';
import type { Attempt } from '@/lib/supervisor/state/progress';
import type { Assignment } from '@/lib/supervisor/state/records';
import type { RunState } from '@/lib/supervisor/state/state';
import { nameAll, workOutFor } from '@/lib/supervisor/team/hierarchy';
import { deliver } from '@/lib/supervisor/team/inbox';
import { resetCheckout } from '@/lib/supervisor/team/members';
import type { Check } from '@/lib/verify/types';
import { canProve } from '@/lib/verify/verdict';
import { markClosed, stopWork } from './abandon';
import { attemptOf, recordOutcome } from './attempts';
import { keptAttempt } from './delegation';
import { checkedEvent, failureFor, sendForRepair, standingCheck, verdictOn } from './repairs';

const REPORT_LENGTH = 20_000;

/** The pattern is done. Nobody hears of it until the referee has checked the claim. */
export function finish(state: RunState, assignment: Assignment, result: Result): void {
  stopWork(state, assignment, `No longer needed: @${assignment.head}'s assignment has ended.`);
  state.assignments.edit(assignment, { result });
  const isUnchecked =
    assignment.brief.referee && result.outcome === undefined && !result.check && result.ending === 'finished';
  if (isUnchecked) addChore(state, { do: 'conclude', assignmentId: assignment.id });
  else close(state, assignment, result);
}

/** A finished result has been checked. A failure goes back to whoever made the commit, unless a review is bound to it. */
export function conclude(state: RunState, assignment: Assignment, result: Result, check: Check): void {
  const makers = state.agents.filter(
    ({ assignmentId, commit, messageCount }) =>
      assignmentId === assignment.id && commit === result.commit && messageCount > 0,
  );
  const maker = makers.find(({ handle }) => handle === assignment.head) ?? makers[0];
  const isFree = !state.patterns[assignment.brief.shape.pattern].vetoUntilFinished;
  if (maker && isFree && checkedEvent(state, assignment, maker.handle, check).canRepair)
    sendForRepair(state, assignment, maker, { check, report: result.report });
  else close(state, assignment, { ...result, check });
}

/** Once the pattern has finished, the only report that counts is of a repair. */
export function hearRepair(state: RunState, assignment: Assignment, result: Result, event: Reported): void {
  const { handle, ending, report, commit } = event;
  if (!assignment.repairs?.[handle]) return;
  const check = ending === 'finished' ? standingCheck(assignment, handle, commit) : undefined;
  finish(state, assignment, { ...result, ending, report, commit, check });
}

function outcomeOf(state: RunState, { brief }: Assignment, result: Result): Outcome | null {
  const { ending, check, outcome } = result;
  if (outcome !== undefined) return outcome;
  if (ending === 'stopped') return null;
  const verdict = verdictOn(brief, check).result;
  // Work that was asked to wrap up is unfinished, not wrong.
  if (verdict === 'fail') return state.run.wrappingUp ? null : 'fail';
  if (ending === 'failed') return result.judged === false ? 'fail' : null;
  return verdict === 'pass' ? 'pass' : 'unverified';
}

/** What the row is to say. Null is no row: where a success could not have been proven, failures alone would skew them. */
function successOf({ brief }: Assignment, result: Result, outcome: Outcome | null): boolean | null {
  if (result.judged !== undefined) return result.judged;
  const isDecided = outcome === 'pass' || outcome === 'fail';
  return isDecided && (result.outcome || canProve(brief.referee?.before)) ? outcome === 'pass' : null;
}

export function close(state: RunState, assignment: Assignment, result: Result): void {
  const { brief, head, reportsTo } = assignment;
  const cost = state.ledger.lease(assignment.leaseId).spent - assignment.spentBefore;
  const outcome = outcomeOf(state, assignment, result);
  const { attempt: measured = { shape: brief.shape, cost, failedRungs: [] } } = result;
  const attempt = outcome && measured && attemptOf(state, assignment, measured);
  const success = successOf(assignment, result, outcome);
  if (success !== null) recordOutcome(state, attempt, success, result.anchor ?? 'referee');

  state.assignments.edit(assignment, { result });
  markClosed(state, assignment);
  handToHead(state, assignment, result);
  const ending = outcome === 'fail' ? 'failed' : result.ending;
  const reportSeq = state.log(
    head,
    reportsTo ?? OWNER,
    ending,
    [result.report, ...caveatsOf(assignment, result)].join('\n\n'),
  );
  state.seats.edit(state.seatOf(state.agent(head)), { reportSeq });
  if (assignment.parentId) {
    const event = { ...result, type: 'returned' as const, handle: head, outcome, cost };
    return void state.agenda.push({ do: 'tell', assignmentId: assignment.parentId, event });
  }
  const verdict = verdictOn(brief, result.check).result;
  // What the owner has yet to judge is remembered, or not, once they have.
  if (verdict !== 'checks-changed') rememberResult(state, assignment, result, outcome);
  if (reportsTo === null)
    return closeTop(state, assignment, result, outcome, attempt ?? keptAttempt(state, assignment, result));

  const manager = state.agent(reportsTo);
  const letter = prompt('mail/report', {
    handle: head,
    ending,
    report: clip(result.report, REPORT_LENGTH),
    caveats: caveatsOf(assignment, result),
    failure: result.check && verdict === 'fail' && failureFor(brief, result.check),
    unverified: !result.check,
    changed: result.commit !== brief.base,
    spent: formatMoney(cost),
    stillOut: nameAll(workOutFor(state, manager).map((each) => each.head)),
  });
  deliver(state, manager, letter, 'soon');
}

/** The head of a vote or market did none of the work, and whatever it is asked next starts from the result. */
function handToHead(state: RunState, { head, brief }: Assignment, { commit, report }: Result): void {
  const agent = state.agent(head);
  if (agent.messageCount > 0) {
    if (commit !== brief.base && commit !== agent.commit) resetCheckout(state, agent, commit);
    return;
  }
  state.agents.edit(agent, { commit });
  deliver(
    state,
    agent,
    prompt('mail/result', { task: brief.task, report: clip(report, REPORT_LENGTH) }),
    'never',
  );
}

/** What Headcount itself found, beside what the agent claims. */
const caveatsOf = ({ brief }: Assignment, { check, veto }: Result): string[] =>
  [check && verdictOn(brief, check).reason, veto].filter((caveat) => typeof caveat === 'string');

function closeTop(
  state: RunState,
  { brief }: Assignment,
  result: Result,
  outcome: Outcome | null,
  attempt: Attempt | null,
): void {
  const { report, check = null, veto = null } = result;
  const commit = result.commit === brief.base ? null : (check?.commit ?? result.commit);
  state.editRun({ outcome, report, check, veto, commit, attempt });
  const isMergeable =
    result.ending === 'finished' &&
    !result.delivered &&
    verdictOn(brief, check).result !== 'fail' &&
    veto === null;
  if (isMergeable && commit && state.team.repository) offerResult(state);
}
