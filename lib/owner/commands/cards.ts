import { eq } from 'drizzle-orm';
import { fromUsd } from '@/lib/core/money';
import { notFound, refused } from '@/lib/core/problem';
import { cards, runs, teams } from '@/lib/db/schema/teams';
import type { Commands, Context } from '@/lib/owner/context';
import { cardView } from '@/lib/owner/present';
import { awaitChore, changeRun, showRun } from '@/lib/owner/show-run';
import { answerCard } from '@/lib/supervisor/answers';
import { byUrgency } from '@/lib/supervisor/cards';
import { computePlan, offerPlan } from '@/lib/supervisor/planning';
import type { Card } from '@/lib/supervisor/records';

async function findCard({ db }: Context, cardId: string): Promise<Card> {
  const [card] = await db.select().from(cards).where(eq(cards.id, cardId));
  if (!card) throw notFound(`There is no card ${cardId}. List the open ones with \`headcount cards\`.`);
  return card;
}

export const cardCommands = {
  async cards({ db }) {
    const open = await db
      .select({ card: cards, demo: teams.demo })
      .from(cards)
      .innerJoin(runs, eq(runs.id, cards.runId))
      .innerJoin(teams, eq(teams.id, runs.teamId))
      .where(eq(cards.status, 'open'));
    return open.sort((a, b) => byUrgency(a.card, b.card)).map(({ card, demo }) => cardView(card, demo));
  },

  async approve(context, { cardId, amountUsd, answer: text }) {
    const { runId, detail } = await findCard(context, cardId);
    const amount = amountUsd === undefined ? undefined : fromUsd(amountUsd);
    await context.changes.change(runId, (state) =>
      answerCard(state, state.cards.get(cardId), { status: 'approved', amount, text }),
    );
    if (detail.kind === 'merge') {
      await awaitChore(context, runId, 'merge');
      const { problem } = await findCard(context, cardId);
      if (problem) throw refused(problem);
    }
    return showRun(context, runId);
  },

  async deny(context, { cardId, reason: text }) {
    const { runId } = await findCard(context, cardId);
    return changeRun(context, runId, (state) =>
      answerCard(state, state.cards.get(cardId), { status: 'denied', text }),
    );
  },

  async replan(context, { cardId, pins }) {
    const { runId } = await findCard(context, cardId);
    const { team, run, isReturning } = await context.changes.read(runId, (state) => ({
      ...state,
      isReturning: state.agents.size > 0,
    }));
    if (isReturning)
      throw refused('An agent keeps its model and role for life. Change the cap, or start a new run.');
    const request = { ...run.request, pins: { budgetUsd: run.request.pins.budgetUsd, ...pins } };
    const provider = await context.providerFor(team);
    const plan = await computePlan(context.db, provider, request, run.assessment);
    return changeRun(context, runId, (state) => {
      const { status, detail } = state.cards.get(cardId);
      if (detail.kind !== 'plan' || status !== 'open')
        throw refused('Only an open plan card can be planned again.');
      state.editRun({ request });
      offerPlan(state, provider, plan);
    });
  },
} satisfies Partial<Commands>;
