import { prompt } from '@/lib/core/prompt';
import { HEADCOUNT, OWNER, type RunStatus } from '@/lib/core/words';
import { abandon } from '@/lib/supervisor/assignments/abandon';
import { finishedWorkOf, vetoOf } from '@/lib/supervisor/assignments/protocol';
import { openCards, withdraw } from '@/lib/supervisor/cards/cards';
import { addChore, cancelChores } from '@/lib/supervisor/chores/errands';
import { mustFinish } from '@/lib/supervisor/delivery/hooks';
import { returnUnusedGrant } from '@/lib/supervisor/money/grants';
import type { RunState } from '@/lib/supervisor/state/state';
import { topAssignment } from '@/lib/supervisor/team/hierarchy';
import { deliver, mute } from '@/lib/supervisor/team/inbox';
import { stopTurn } from '@/lib/supervisor/team/interrupt';
import { GRACE_STEPS } from '@/lib/supervisor/team/members';

export function endRun(state: RunState, status: RunStatus): void {
  withdraw(state, openCards(state));
  mute(state, state.mail.all());
  state.ledger.releaseAll();
  returnUnusedGrant(state);
  state.agenda.length = 0;
  if (state.run.mergedAs) addChore(state, { do: 'reclaim' });
  state.editRun({ status, endedAt: new Date() });
}

/** Ends every turn and command now. Work is saved, and a merge that has begun is let finish. */
export function stopRun(state: RunState, reason: string): void {
  // Giving up on a chore that outlived its run changes nothing of how the run ended.
  if (state.run.endedAt) return cancelChores(state, (errand) => !mustFinish(errand));
  const top = topAssignment(state);
  const hadResult = top?.status === 'closed';
  const finished = top && finishedWorkOf(state, top);
  const wasQuiet = state.busy().length === 0;
  for (const assignment of state.assignments.all()) {
    if (assignment.status !== 'closed') abandon(state, assignment, reason);
  }
  cancelChores(state, (errand) => errand.do !== 'save' && !mustFinish(errand));
  if (wasQuiet) state.log(HEADCOUNT, OWNER, 'stopped', reason);
  if (!hadResult) {
    const head = state.findAgent(state.run.head);
    const own = head?.runId === state.run.id && head.commit !== state.run.start ? head.commit : null;
    const commit = own ?? (finished?.commit === state.run.start ? null : (finished?.commit ?? null));
    state.editRun({ report: reason, commit, check: null, veto: (top && vetoOf(state, top)) ?? null });
  }
  endRun(state, 'stopped');
}

/** Asks every member to finish the piece in hand. Their reports then climb as usual. */
export function wrapUp(state: RunState): void {
  if (state.run.wrappingUp) return;
  const top = topAssignment(state);
  if (!top || top.state === null) return stopRun(state, 'Wrapped up before any work had begun.');
  state.editRun({ wrappingUp: true });
  state.log(OWNER, state.run.head, 'directive', 'Wrap up: finish the piece in hand, then report.');

  for (const assignment of state.assignments.filter(({ status }) => status !== 'closed')) {
    state.assignments.edit(assignment, { measured: false });
    if (assignment.state === null) abandon(state, assignment, 'Wrapped up before it began.');
  }
  withdraw(state, [
    ...openCards(state, 'question'),
    ...openCards(state, 'gate'),
    ...openCards(state, 'retry'),
  ]);
  const stuck = new Set(state.chores.filter((chore) => chore.dueAt === null).map((chore) => chore.errand));
  cancelChores(state, (errand) => stuck.has(errand));

  for (const agent of state.busy()) {
    const { wait } = agent;
    if (wait?.on === 'budget') stopTurn(state, agent, wait.handover);
    else if (wait?.on === 'repair' || wait?.on === 'card')
      stopTurn(state, agent, `Wrapped up while ${agent.activity.toLowerCase()}.`);
    else {
      state.agents.edit(agent, {
        stepsLeft: Math.min(agent.stepsLeft ?? GRACE_STEPS, GRACE_STEPS),
        question: null,
      });
      deliver(state, agent, prompt('mail/wrap-up', { steps: GRACE_STEPS }), 'never');
    }
  }
}
