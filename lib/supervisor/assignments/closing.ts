import { formatMoney } from '@/lib/core/money';
import { prompt } from '@/lib/core/prompt';
import { clip } from '@/lib/core/text';
import { type Outcome, OWNER } from '@/lib/core/words';
import { addChore } from '@/lib/supervisor/chores/errands';
import { offerResult } from '@/lib/supervisor/delivery/hooks';
import { rememberResult } from '@/lib/supervisor/memory/remember';
import type { Result } from '@/lib/supervisor/pattern';
import type { Attempt } from '@/lib/supervisor/state/progress';
import type { Assignment } from '@/lib/supervisor/state/records';
import type { RunState } from '@/lib/supervisor/state/state';
import { nameAll, workOutFor } from '@/lib/supervisor/team/hierarchy';
import { deliver } from '@/lib/supervisor/team/inbox';
import { resetCheckout } from '@/lib/supervisor/team/members';
import { markClosed, stopWork } from './abandon';
import { attemptOf, canProve, recordOutcome } from './attempts';
import { keptAttempt } from './delegation';

const REPORT_LENGTH = 20_000;
const REFEREE_OUTPUT_LENGTH = 3000;

/** The pattern is done. Nobody hears of it until the referee has checked the claim. */
export function finish(state: RunState, assignment: Assignment, result: Result): void {
  stopWork(state, assignment, `No longer needed: @${assignment.head}'s assignment has ended.`);
  state.assignments.edit(assignment, { result });
  const isUnchecked =
    assignment.brief.referee && !result.outcome && !result.check && result.ending === 'finished';
  if (isUnchecked) addChore(state, { do: 'conclude', assignmentId: assignment.id });
  else close(state, assignment, result);
}

function outcomeOf(
  state: RunState,
  assignment: Assignment,
  { ending, check, outcome }: Result,
): Outcome | null {
  if (outcome !== undefined) return outcome;
  if (ending === 'stopped') return null;
  // Work that was asked to wrap up is unfinished, not wrong.
  if (check?.result === 'fail') return state.run.wrappingUp ? null : 'fail';
  if (ending === 'failed') return null;
  return check && canProve(assignment) ? 'pass' : 'unverified';
}

export function close(state: RunState, assignment: Assignment, result: Result): void {
  const { brief, head, reportsTo } = assignment;
  const cost = state.ledger.lease(assignment.leaseId).spent - assignment.spentBefore;
  const outcome = outcomeOf(state, assignment, result);
  const { attempt: measured = { shape: brief.shape, cost, failedRungs: [] } } = result;
  const attempt = outcome && measured && attemptOf(state, assignment, measured);
  const isProven = result.outcome ? result.outcome !== 'unverified' : result.check && canProve(assignment);
  if (isProven) recordOutcome(state, attempt, outcome === 'pass', 'referee');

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
  rememberResult(state, assignment, result, outcome);
  if (reportsTo === null)
    return closeTop(state, assignment, result, outcome, attempt ?? keptAttempt(state, assignment, result));

  const manager = state.agent(reportsTo);
  const letter = prompt('mail/report', {
    handle: head,
    ending,
    report: clip(result.report, REPORT_LENGTH),
    caveats: caveatsOf(assignment, result),
    refereeOutput: result.check?.result === 'fail' && clip(result.check.output, REFEREE_OUTPUT_LENGTH),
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
function caveatsOf({ brief: { referee } }: Assignment, { check, veto }: Result): string[] {
  const said = { pass: 'passed', fail: 'failed', broken: 'could not run' };
  const found =
    referee &&
    check &&
    `The referee ${said[referee.before.result]} before the work and ${said[check.result]} after it.`;
  const isOnlyGreen = referee?.before.result === 'pass' && check?.result === 'pass';
  return [isOnlyGreen ? 'No regressions: the referee passed before the work too.' : found, veto].filter(
    (caveat) => typeof caveat === 'string',
  );
}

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
    result.ending === 'finished' && !result.delivered && check?.result !== 'fail' && veto === null;
  if (isMergeable && commit && state.team.repository) offerResult(state);
}
