import { desc, eq, inArray } from 'drizzle-orm';
import { formatUsd, fromUsd } from '@/lib/core/money';
import { refused } from '@/lib/core/problem';
import { HEADCOUNT, OWNER } from '@/lib/core/words';
import { runs } from '@/lib/db/schema/teams';
import { attachmentsSchema, readAttachments } from '@/lib/owner/attachments';
import { action } from '@/lib/owner/command';
import type { Context } from '@/lib/owner/context';
import { handle, ofRun, oneOf, required, usd } from '@/lib/owner/fields';
import { openNextRun } from '@/lib/owner/next-run';
import { requireSighted } from '@/lib/owner/runs/blind-trial';
import { awaitChore, changeRun, showRun } from '@/lib/owner/runs/show';
import { runSchema } from '@/lib/owner/views/run';
import { answerCard } from '@/lib/supervisor/answers';
import { enclose } from '@/lib/supervisor/attachments';
import { recordOutcome } from '@/lib/supervisor/attempts';
import { addMoney, heldForMoney } from '@/lib/supervisor/budget-card';
import { closeCard, openCards } from '@/lib/supervisor/cards';
import { mustFinish } from '@/lib/supervisor/delivery/hooks';
import { isInRun, openAssignmentOf } from '@/lib/supervisor/hierarchy';
import { stopTurn } from '@/lib/supervisor/interrupt';
import { noSuchRun } from '@/lib/supervisor/load';
import { send } from '@/lib/supervisor/messages';
import type { Agent } from '@/lib/supervisor/records';
import { stopRun, wrapUp } from '@/lib/supervisor/run-end';
import type { RunState } from '@/lib/supervisor/state';

const BY_OWNER = 'Stopped by the owner.';
const NOT_BEGUN = 'This run has not begun, so it has no members. Approve its plan card first.';
const WOULD_MARK =
  'A message could mark one side of the blind trial. Send it once you have judged, or stop the run.';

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

/** A run's head is hired a moment after its plan is approved, and a script may be quicker than that. */
async function awaitHiring(context: Context, runId: string, handle: string): Promise<void> {
  if (await context.changes.read(runId, (state) => state.findAgent(handle))) return;
  await awaitChore(context, runId, 'begin');
  await awaitChore(context, runId, 'baseline');
}

/** While a pattern is open, only the pattern gives its members a turn. */
function noteIfQueued(state: RunState, agent: Agent): void {
  const pattern = openAssignmentOf(state, agent)?.brief.shape.pattern;
  if (!pattern || agent.status !== 'idle') return;
  const text = `Queued: @${agent.handle} is idle under the ${pattern} pattern, and reads this at its next turn or once that has ended.`;
  state.log(HEADCOUNT, OWNER, 'note', text);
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
        ? 'This run is held for money. Say how much to add to its cap.'
        : 'This run is not held, so there is nothing to resume.',
    );
  }
  const amount = fromUsd(addUsd);
  const [card] = openCards(state, 'budget');
  if (card?.detail.kind === 'budget' && card.detail.passesPeriodCap)
    return answerCard(state, card, { status: 'approved', amount });
  if (card) {
    state.cards.edit(card, { amount });
    closeCard(state, card, 'approved');
  }
  addMoney(state, amount, { raisesCap: true, passesPeriodCap: false });
  state.log(OWNER, state.run.head, 'note', `Added ${formatUsd(addUsd)} to the cap.`);
}

export const steeringCommands = {
  send: action({
    about:
      'Sends an agent a message. After its run has ended, a directive opens a new run with a plan card, and that is returned.',
    input: ofRun.extend({
      handle,
      text: required('message', 'say what the agent should do'),
      kind: oneOf('kind', ['directive', 'note']).default('directive'),
      attachments: attachmentsSchema,
    }),
    result: runSchema,
    run: async (context, { handle, text, kind, ...input }) => {
      const attached = await readAttachments(input.attachments);
      const runId = await newestRunOfTeam(context, input.runId);
      await awaitHiring(context, runId, handle);
      await requireSighted(context, runId, WOULD_MARK);
      const isDelivered = await context.changes.change(runId, (state) => {
        if (state.agents.size === 0 && !state.run.endedAt && !state.run.approvedAt) throw refused(NOT_BEGUN);
        const agent = state.agent(handle);
        if (kind === 'directive') {
          if (state.run.endedAt) return false;
          if (state.chores.find(({ errand }) => mustFinish(errand)))
            throw refused('The result is being delivered. Send this again in a moment.');
          if (!isInRun(state, agent)) {
            throw refused(
              `The team is on a job for @${state.run.head} alone (${runId}). Send this when that has ended, or stop it.`,
            );
          }
        }
        send(state, OWNER, agent, kind, text);
        enclose(state, agent, attached);
        if (kind === 'directive') noteIfQueued(state, agent);
        return true;
      });
      return showRun(
        context,
        isDelivered ? runId : await openNextRun(context, runId, handle, text, attached),
      );
    },
  }),

  stop: action({
    about: 'Ends one agent’s turn or, with no handle, the run.',
    input: ofRun.extend({ handle: handle.optional() }),
    result: runSchema,
    async run(context, { runId, handle }) {
      if (handle !== undefined) await awaitHiring(context, runId, handle);
      return changeRun(context, runId, (state) => {
        requireLive(state);
        if (handle === undefined) return stopRun(state, BY_OWNER);
        const agent = state.agent(handle);
        const hasTurn = agent.status !== 'idle' && (agent.wait?.on !== 'others' || agent.question !== null);
        if (!hasTurn)
          throw refused(
            `@${handle} has no turn to stop (${agent.activity}). Stop those at work, or the whole run.`,
          );
        stopTurn(state, agent, BY_OWNER);
      });
    },
  }),

  wrapUp: action({
    about: 'Asks every member to finish the piece in hand and report.',
    input: ofRun,
    result: runSchema,
    run: (context, { runId }) =>
      changeRun(context, runId, (state) => {
        requireLive(state);
        wrapUp(state);
      }),
  }),

  resume: action({
    about: 'Ends a hold, and adds `addUsd` to the cap.',
    input: ofRun.extend({ addUsd: usd('amount to add').optional() }),
    result: runSchema,
    run: (context, { runId, addUsd }) => changeRun(context, runId, (state) => resume(state, addUsd)),
  }),

  verdict: action({
    about: 'Judges a result, which writes or corrects its payoff row.',
    input: ofRun.extend({ verdict: oneOf('verdict', ['pass', 'fail']) }),
    result: runSchema,
    run: (context, { runId, verdict }) =>
      changeRun(context, runId, (state) => {
        const { outcome, attempt, status } = state.run;
        if (outcome === null)
          throw refused(`Run ${runId} is ${status} with no finished result, so there is nothing to judge.`);
        state.editRun({ outcome: verdict });
        recordOutcome(state, attempt, verdict === 'pass', 'owner');
        state.log(OWNER, HEADCOUNT, 'note', `Verdict: ${verdict}.`);
      }),
  }),
};
