import { and, eq } from 'drizzle-orm';
import { formatMoney } from '@/lib/core/money';
import { prompt } from '@/lib/core/prompt';
import { clip } from '@/lib/core/text';
import type { Db } from '@/lib/db/db';
import { messages } from '@/lib/db/schema/teams';
import { briefingTokens } from '@/lib/ledger/call-size';
import type { Message, Model } from '@/lib/model/types';
import { openCards } from '@/lib/supervisor/cards/cards';
import type { Agent, Briefing } from '@/lib/supervisor/state/records';
import type { RunState } from '@/lib/supervisor/state/state';
import { superiorsOf } from '@/lib/supervisor/team/hierarchy';
import { asText, cancelCalls, tell, textIn } from './conversation';

/** Long before the window is full, every step is paying for history that it no longer needs. */
const USUAL_LIMIT = 160_000;
const SHARE_OF_WINDOW = 0.6;
const SHARE_OF_CHEAP_RANGE = 0.85;
const FEWEST_MESSAGES = 4;
const MESSAGES_BETWEEN_TRIES = 20;
const KEPT = { messages: 6, characters: 6000, firstMessage: 20_000 };

export function isDueForCompaction(
  { contextTokens, messageCount, contextStart }: Agent,
  model: Model,
  conversation: Message[],
): boolean {
  const limit = Math.min(
    USUAL_LIMIT,
    SHARE_OF_WINDOW * model.contextTokens,
    SHARE_OF_CHEAP_RANGE * (model.longPrompt?.overTokens ?? Number.POSITIVE_INFINITY),
  );
  if (contextTokens <= limit || messageCount - contextStart < FEWEST_MESSAGES) return false;
  const notice = prompt('turn/not-summarised');
  return !conversation.slice(-MESSAGES_BETWEEN_TRIES).some(({ content }) => textIn(content) === notice);
}

export function goOnUnsummarised(state: RunState, agent: Agent): void {
  cancelCalls(state, agent, 'you were asked for a summary.');
  tell(state, agent, prompt('turn/not-summarised'));
  state.agents.edit(agent, { next: { do: 'call' } });
}

/** What must not depend on a summary is taken from the records. */
function standing(state: RunState, agent: Agent) {
  return {
    handle: agent.handle,
    manager: superiorsOf(state, agent)[0]?.handle,
    left: formatMoney(state.ledger.room(state.leaseOf(agent))),
    roster: state.agents
      .filter((member) => member.manager === agent.handle)
      .map(({ handle, status, activity }) => ({ handle, status, activity })),
    cards: openCards(state)
      .filter((card) => card.asker === agent.handle)
      .map((card) => card.title),
    question: agent.question?.text,
  };
}

interface Compactable {
  services: { db: Db };
  agent: Agent;
  messages: Message[];
  briefing: Briefing | undefined;
}

/** Starts the conversation again from its summary or, when none could be had, from its last messages alone. */
export async function compact(turn: Compactable, summary: string | null) {
  const isFirst = and(eq(messages.agentId, turn.agent.id), eq(messages.seq, 1));
  const [first] = await turn.services.db.select().from(messages).where(isFirst);
  const opening = textIn(first?.content ?? []);
  // The last message of a summary call is the request for it.
  const lately = turn.messages.slice(1, summary === null ? undefined : -1).slice(-KEPT.messages);
  const recent = clip(lately.flatMap(({ content }) => content.flatMap(asText)).join('\n'), KEPT.characters);

  return (state: RunState, agent: Agent): void => {
    const { task } = state.assignmentOf(agent).brief;
    const job = opening.includes(task) ? { opening } : { opening: clip(opening, KEPT.firstMessage), task };
    const contextTokens = turn.briefing ? briefingTokens(turn.briefing) : 0;
    state.agents.edit(agent, {
      contextStart: agent.messageCount,
      contextTokens,
      entered: null,
      next: { do: 'call' },
    });
    tell(state, agent, prompt('turn/compacted', { ...job, ...standing(state, agent), summary, recent }));
  };
}
