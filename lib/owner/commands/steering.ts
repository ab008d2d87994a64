import { formatUsd, fromUsd } from '@/lib/core/money';
import { refused } from '@/lib/core/problem';
import { OWNER } from '@/lib/core/words';
import { action } from '@/lib/owner/command';
import { handle, ofRun, oneOf, usd } from '@/lib/owner/fields';
import { changeRun } from '@/lib/owner/runs/show';
import { awaitHiring } from '@/lib/owner/runs/waiting';
import { runSchema } from '@/lib/owner/views/run';
import { answerCard } from '@/lib/supervisor/cards/answers';
import { closeCard, openCards } from '@/lib/supervisor/cards/cards';
import { giveVerdict } from '@/lib/supervisor/delivery/judgement';
import { addMoney, heldForMoney } from '@/lib/supervisor/money/budget-card';
import { stopRun, wrapUp } from '@/lib/supervisor/run/run-end';
import type { RunState } from '@/lib/supervisor/state/state';
import { stopTurn } from '@/lib/supervisor/team/interrupt';

const BY_OWNER = 'Stopped by the owner.';

function requireLive({ run }: RunState): void {
  if (run.endedAt)
    throw refused(
      `Run ${run.id} is already ${run.status}. To give its team more to do, send a member a directive.`,
    );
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
        const { outcome, status } = state.run;
        if (outcome === null)
          throw refused(`Run ${runId} is ${status} with no finished result, so there is nothing to judge.`);
        giveVerdict(state, verdict, `Verdict: ${verdict}.`);
      }),
  }),
};
