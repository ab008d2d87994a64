import { desc, eq, inArray } from 'drizzle-orm';
import { formatUsd, fromUsd } from '@/lib/core/money';
import { refused } from '@/lib/core/problem';
import { HEADCOUNT, OWNER } from '@/lib/core/words';
import { runs } from '@/lib/db/schema/teams';
import type { Commands, Context } from '@/lib/owner/context';
import { openNextRun } from '@/lib/owner/next-run';
import { canOfferMerge } from '@/lib/owner/present';
import { awaitChore, changeRun, showRun } from '@/lib/owner/show-run';
import { answerCard } from '@/lib/supervisor/answers';
import { recordOutcome } from '@/lib/supervisor/attempts';
import { addMoney, heldForMoney } from '@/lib/supervisor/budget-card';
import { closeCard, openCards } from '@/lib/supervisor/cards';
import { addChore, findChore } from '@/lib/supervisor/errands';
import { isInRun } from '@/lib/supervisor/hierarchy';
import { stopTurn } from '@/lib/supervisor/interrupt';
import { noSuchRun } from '@/lib/supervisor/load';
import { send } from '@/lib/supervisor/messages';
import { stopRun, wrapUp } from '@/lib/supervisor/run-end';
import type { RunState } from '@/lib/supervisor/state';

const BY_OWNER = 'Stopped by the owner.';

function requireLive({ run }: RunState): void {
  if (run.endedAt)
    throw refused(
      `Run ${run.id} is already ${run.status}. To give its team more to do, send a member a directive.`,
    );
}

/** A team has one run at a time, so a message by way of an older one goes to the newest. */
async function newestRunOfTeam({ db }: Context, runId: string): Promise<string> {
  const team = db.select({ id: runs.teamId }).from(runs).where(eq(runs.id, runId));
  const [newest] = await db
    .select({ id: runs.id })
    .from(runs)
    .where(inArray(runs.teamId, team))
    .orderBy(desc(runs.createdAt))
    .limit(1);
  if (!newest) throw noSuchRun(runId);
  return newest.id;
}

function resume(state: RunState, addUsd: number | undefined): void {
  requireLive(state);
  if (!state.run.approvedAt)
    throw refused('This run has not begun. Approve its plan card, with the cap you want.');
  const [retry] = openCards(state, 'retry');
  if (retry) answerCard(state, retry, { status: 'approved' });
  if (addUsd === undefined) {
    if (retry) return;
    const isHeld = heldForMoney(state).length > 0;
    throw refused(
      isHeld
        ? 'This run is held for money. Say how much to add, as in `--add 1`.'
        : 'This run is not held, so there is nothing to resume.',
    );
  }
  const amount = fromUsd(addUsd);
  for (const card of openCards(state, 'budget')) {
    state.cards.edit(card, { amount });
    closeCard(state, card, 'approved');
  }
  addMoney(state, amount, { raisesCap: true });
  state.log(OWNER, state.run.head, 'note', `Added ${formatUsd(addUsd)} to the cap.`);
}

export const steeringCommands = {
  async send(context, { handle, text, kind, ...input }) {
    const runId = await newestRunOfTeam(context, input.runId);
    const isDelivered = await context.changes.change(runId, (state) => {
      const agent = state.agent(handle);
      if (kind === 'directive') {
        if (state.run.endedAt) return false;
        if (findChore(state, 'merge'))
          throw refused('The result is being merged. Send this again in a moment.');
        if (!isInRun(state, agent)) {
          throw refused(
            `The team is on a job for @${state.run.head} alone (${runId}). Send this when that has ended, or stop it.`,
          );
        }
      }
      send(state, OWNER, agent, kind, text);
      return true;
    });
    return showRun(context, isDelivered ? runId : await openNextRun(context, runId, handle, text));
  },

  stop: (context, { runId, handle }) =>
    changeRun(context, runId, (state) => {
      requireLive(state);
      if (handle === undefined) return stopRun(state, BY_OWNER);
      const agent = state.agent(handle);
      const hasTurn = agent.status !== 'idle' && (agent.wait?.on !== 'others' || agent.question !== null);
      if (!hasTurn)
        throw refused(
          `@${handle} has no turn to stop (${agent.activity}). Stop those at work, or the whole run.`,
        );
      stopTurn(state, agent, BY_OWNER);
    }),

  wrapUp: (context, { runId }) =>
    changeRun(context, runId, (state) => {
      requireLive(state);
      wrapUp(state);
    }),

  resume: (context, { runId, addUsd }) => changeRun(context, runId, (state) => resume(state, addUsd)),

  verdict: (context, { runId, verdict }) =>
    changeRun(context, runId, (state) => {
      const { outcome, attempt, status } = state.run;
      if (outcome === null)
        throw refused(`Run ${runId} is ${status} with no finished result, so there is nothing to judge.`);
      state.editRun({ outcome: verdict });
      recordOutcome(state, attempt, verdict === 'pass', 'owner');
      state.log(OWNER, HEADCOUNT, 'note', `Verdict: ${verdict}.`);
    }),

  async offerMerge(context, { runId }) {
    await context.changes.change(runId, (state) => {
      if (!canOfferMerge(state))
        throw refused(state.run.veto ?? 'This run has no saved work that is waiting to be offered.');
      addChore(state, { do: 'offer' });
    });
    await awaitChore(context, runId, 'offer');
    return showRun(context, runId);
  },
} satisfies Partial<Commands>;
