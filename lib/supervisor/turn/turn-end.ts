import { OWNER } from '@/lib/core/words';
import { hearRepair } from '@/lib/supervisor/assignments/closing';
import { tellPattern } from '@/lib/supervisor/assignments/protocol';
import { dropQuestion, passUpQuestions } from '@/lib/supervisor/cards/questions';
import type { Next } from '@/lib/supervisor/state/progress';
import type { Agent } from '@/lib/supervisor/state/records';
import type { RunState } from '@/lib/supervisor/state/state';
import { nameAll, workOutFor } from '@/lib/supervisor/team/hierarchy';
import { rouse, wakingLetters } from '@/lib/supervisor/team/inbox';
import { GRACE_STEPS } from '@/lib/supervisor/team/members';
import { pause, rest } from '@/lib/supervisor/team/status';
import { wholeReport } from './look-over';

const ACTIVITY_AFTER = { finished: 'Finished', stopped: 'Stopped', failed: 'Failed' };

/** Ends a turn whose work is saved. The agent reports, unless it has something outstanding. */
export function endTurn(
  state: RunState,
  agent: Agent,
  { ending, report: lastWords, patch = '' }: Extract<Next, { do: 'end' }>,
): void {
  const report = wholeReport(state, agent, lastWords);
  const assignment = state.assignmentOf(agent);
  const isHead = agent.handle === assignment.head;
  const superior = isHead ? (assignment.reportsTo ?? OWNER) : assignment.head;
  const hasMail = wakingLetters(state, agent).length > 0;
  const out = workOutFor(state, agent);
  state.agents.edit(agent, {
    next: { do: 'call' },
    failures: 0,
    stepsLeft: state.run.wrappingUp ? GRACE_STEPS : null,
  });

  if (ending !== 'failed' && (hasMail || agent.question || out.length > 0)) {
    // A manager with a question of its own has probably passed its worker's up.
    if (!hasMail && !agent.question) passUpQuestions(state, agent);
    if (ending === 'stopped') state.log(agent.handle, superior, ending, report);
    else if (superior === OWNER && !hasMail) state.log(agent.handle, OWNER, 'note', report);
    const awaited = agent.question ? 'an answer' : nameAll(out.map((each) => each.head));
    pause(state, agent, { on: 'others' }, `Waiting for ${awaited}`);
    return rouse(state, agent);
  }

  dropQuestion(state, agent);
  rest(state, agent, ACTIVITY_AFTER[ending]);
  const seat = state.seatOf(agent);
  // The head's line is written when the assignment closes, once the referee has had its say.
  if (!isHead) state.seats.edit(seat, { reportSeq: state.log(agent.handle, superior, ending, report) });
  const { handle, commit } = agent;
  const event = { type: 'reported' as const, handle, ending, report, commit, patch, spent: seat.spent };
  if (assignment.result) hearRepair(state, assignment, assignment.result, event);
  else tellPattern(state, assignment, event);
}
