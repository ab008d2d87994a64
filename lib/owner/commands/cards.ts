import { eq } from 'drizzle-orm';
import { z } from 'zod';
import { fromUsd } from '@/lib/core/money';
import { refused } from '@/lib/core/problem';
import { cards, runs, teams } from '@/lib/db/schema/teams';
import { action, query } from '@/lib/owner/command';
import { commitChoice, nothing, ofCard, steering, text, usd } from '@/lib/owner/fields';
import { editToCopyIn } from '@/lib/owner/projects/copy-in';
import { blindRunIds } from '@/lib/owner/runs/blind-trial';
import { cardView } from '@/lib/owner/runs/present';
import { changeRun, findCard, showRun } from '@/lib/owner/runs/show';
import { veiledCard } from '@/lib/owner/runs/veil';
import { cardSchema } from '@/lib/owner/views/card';
import { runSchema } from '@/lib/owner/views/run';
import { answerCard } from '@/lib/supervisor/cards/answers';
import { byUrgency } from '@/lib/supervisor/cards/cards';
import { chooseCommit } from '@/lib/supervisor/delivery/answers';
import { COPY_IN } from '@/lib/supervisor/money/holds';
import { asPlanned, computePlan, offerPlan } from '@/lib/supervisor/run/planning';
import { awaitDelivery } from './delivery';
import { projectCommands } from './projects';

export const cardCommands = {
  cards: query({
    about: 'The open cards of every run, most urgent first.',
    input: nothing,
    result: cardSchema.array(),
    run: async (context) => {
      const open = await context.db
        .select({
          card: cards,
          run: { request: runs.request },
          team: { demo: teams.demo, project: teams.project },
        })
        .from(cards)
        .innerJoin(runs, eq(runs.id, cards.runId))
        .innerJoin(teams, eq(teams.id, runs.teamId))
        .where(eq(cards.status, 'open'));
      const blind = await blindRunIds(context);
      return open
        .sort((a, b) => byUrgency(a.card, b.card))
        .map(({ card, run, team }) => cardView(card, run, team))
        .map((card) => (blind.includes(card.runId) ? veiledCard(card) : card));
    },
  }),

  approve: action({
    about: 'Approves one card, once.',
    input: ofCard.extend({
      amountUsd: usd('amount').optional(),
      answer: text('answer').optional(),
      ...commitChoice,
    }),
    result: runSchema,
    run: async (context, { cardId, amountUsd, answer: text, ...choice }) => {
      const card = await findCard(context, cardId);
      const { runId } = card;
      if (card.detail.kind === 'retry' && text === COPY_IN)
        await projectCommands.saveProject.run(context, await editToCopyIn(context, card));
      const amount = amountUsd === undefined ? undefined : fromUsd(amountUsd);
      await context.changes.change(runId, (state) => {
        chooseCommit(state, cardId, choice);
        answerCard(state, state.cards.get(cardId), { status: 'approved', amount, text });
      });
      await awaitDelivery(context, card);
      return showRun(context, runId);
    },
  }),

  deny: action({
    about:
      'Denies a card. Whoever asked is told the reason. `wrong` says that a merge card’s work is wrong, and not just unwanted.',
    input: ofCard.extend({ reason: text('reason').optional(), wrong: z.boolean().default(false) }),
    result: runSchema,
    run: async (context, { cardId, reason: text, wrong: isWrong }) => {
      const { runId } = await findCard(context, cardId);
      return changeRun(context, runId, (state) =>
        answerCard(state, state.cards.get(cardId), { status: 'denied', text, isWrong }),
      );
    },
  }),

  replan: action({
    about: 'Replaces a plan card with one for these pins.',
    input: ofCard.extend({ pins: steering }),
    result: runSchema,
    run: async (context, { cardId, pins }) => {
      const { runId } = await findCard(context, cardId);
      const { team, run, isReturning } = await context.changes.read(runId, (state) => ({
        ...state,
        isReturning: state.agents.size > 0,
      }));
      if (run.options !== null || team.demo)
        throw refused('This run has only the one shape. Change its cap, or deny it.');
      if (isReturning)
        throw refused('An agent keeps its model and role for life. Change the cap, or start a new run.');
      const judge = pins.pattern === 'market' ? run.judge : null;
      const hasReferee = Boolean(run.referee || judge);
      const request = {
        ...run.request,
        hasReferee,
        pins: { budgetUsd: run.request.pins.budgetUsd, ...pins },
      };
      const provider = await context.providerFor(team);
      const plan = await computePlan(context.db, provider, asPlanned({ ...run, request }), run.assessment);
      return changeRun(context, runId, (state) => {
        const { status, detail } = state.cards.get(cardId);
        if (detail.kind !== 'plan' || status !== 'open')
          throw refused('Only an open plan card can be planned again.');
        state.editRun({ request, judge });
        offerPlan(state, provider, plan, context.workspace.sandbox);
      });
    },
  }),
};
