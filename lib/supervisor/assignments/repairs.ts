import { prompt } from '@/lib/core/prompt';
import { HEADCOUNT } from '@/lib/core/words';
import type { Brief, Checked } from '@/lib/supervisor/pattern';
import type { Agent, Assignment } from '@/lib/supervisor/state/records';
import type { RunState } from '@/lib/supervisor/state/state';
import { startTurn } from '@/lib/supervisor/team/members';
import { excerptOf, lacksFile } from '@/lib/verify/excerpts';
import type { Check } from '@/lib/verify/types';
import { type Verdict, verdictOf } from '@/lib/verify/verdict';

// A failed check goes back to the agent that did the work, before anyone else is paid to start again.

export const MOST_REPAIRS = 2;
const OUTPUT_LENGTH = 4000;

export const verdictOn = ({ referee }: Brief, check: Check | null | undefined): Verdict =>
  verdictOf({ before: referee?.before ?? null, after: check ?? null });

export const outputFor = (check: Check, before: Check | null = null): string =>
  excerptOf(check, before, OUTPUT_LENGTH);

/** What an agent may be told of a failed check. Of held-out tests, that is nothing. */
export const failureFor = (brief: Brief, check: Check) =>
  !brief.referee?.hidden && {
    reason: verdictOn(brief, check).reason,
    output: outputFor(check, brief.referee?.before),
    missing: check.missing,
  };

/** The failed check of this very commit, if the member was sent it and has changed nothing since. */
export function standingCheck({ repairs }: Assignment, handle: string, commit: string): Check | undefined {
  const last = repairs?.[handle]?.check;
  return last?.commit === commit ? last : undefined;
}

export function checkedEvent(
  { run }: RunState,
  assignment: Assignment,
  handle: string,
  check: Check,
): Checked {
  const { brief, repairs } = assignment;
  const verdict = verdictOn(brief, check);
  const hasOneLeft =
    (repairs?.[handle]?.count ?? 0) < MOST_REPAIRS && !standingCheck(assignment, handle, check.commit);
  const canRepair = verdict.result === 'fail' && hasOneLeft && !brief.referee?.hidden && !run.wrappingUp;
  return { type: 'checked', handle, check, verdict, canRepair };
}

export function sendForRepair(
  state: RunState,
  assignment: Assignment,
  agent: Agent,
  { check, report }: { check: Check; report?: string },
): void {
  const { brief, repairs } = assignment;
  const count = (repairs?.[agent.handle]?.count ?? 0) + 1;
  state.assignments.edit(assignment, { repairs: { ...repairs, [agent.handle]: { count, check } } });
  const { reason } = verdictOn(brief, check);
  // A head's report otherwise reaches Traffic only when its assignment closes.
  if (report && agent.handle === assignment.head) state.log(agent.handle, HEADCOUNT, 'note', report);
  state.log(HEADCOUNT, agent.handle, 'directive', `Repair ${count} of at most ${MOST_REPAIRS}. ${reason}`);
  const values = {
    ...failureFor(brief, check),
    command: brief.referee?.command,
    lacksFile: lacksFile(check),
    isLast: count === MOST_REPAIRS,
  };
  startTurn(state, agent, prompt('mail/repair', values));
}

/** Another model starts with its own repairs. */
export function forgetRepairs(state: RunState, assignment: Assignment, handle: string): void {
  const { [handle]: earlier, ...repairs } = assignment.repairs ?? {};
  if (earlier) state.assignments.edit(assignment, { repairs });
}
