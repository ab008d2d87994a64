import { formatMoney } from '@/lib/core/money';
import { prompt } from '@/lib/core/prompt';
import { contentTokens, fundsFor, LEAST_OUTPUT } from '@/lib/ledger/call-size';
import type { Message, Model } from '@/lib/model/types';
import { fundsToResume, fundWork, fundWrapUp } from '@/lib/supervisor/money/funding';
import { holdForMoney, reportHold } from '@/lib/supervisor/money/holds';
import type { Next, Purpose } from '@/lib/supervisor/state/progress';
import type { Agent, Letter } from '@/lib/supervisor/state/records';
import type { RunState } from '@/lib/supervisor/state/state';
import { superiorsOf } from '@/lib/supervisor/team/hierarchy';
import { lettersFor } from '@/lib/supervisor/team/inbox';
import { pause } from '@/lib/supervisor/team/status';
import { waitOut } from './call-failure';
import { isDueForCompaction } from './compaction';
import { append, textBlock, textIn } from './conversation';

export interface CallStep {
  do: 'call';
  purpose: Purpose;
  maxTokens: number;
}

/** An agent is warned with this share of its lease left, or this many of the smallest calls if that is more. */
const WARN_AT = { share: 0.15, calls: 2 };
const RESUME_NOTICE_TOKENS = 500;
const ACTIVITY: Record<Purpose, string> = {
  work: 'Thinking',
  'wrap-up': 'Wrapping up',
  summary: 'Summarising its conversation',
};

/** What the agent is about to be told: letters, and Headcount's own words. */
class Post {
  readonly content;

  constructor(
    private readonly letters: Letter[],
    words: (string | false)[],
  ) {
    this.content = [
      ...letters.flatMap(({ text, enclosures }) => [textBlock(text), ...(enclosures ?? [])]),
      ...words.filter((text) => text !== false).map(textBlock),
    ];
  }

  inputTokensFor(agent: Agent): number {
    return agent.contextTokens + contentTokens(this.content);
  }

  /** Letters leave the mailbox in the commit that puts them in the conversation, so each is read once. */
  send(state: RunState, agent: Agent, purpose: Purpose, maxTokens: number): CallStep {
    for (const letter of this.letters) state.mail.remove(letter);
    if (this.content.length > 0) append(state, agent, { role: 'user', content: this.content });
    const next: Next = purpose === 'wrap-up' ? { do: 'call', wrappingUp: true } : { do: 'call' };
    const stepsLeft = agent.stepsLeft && agent.stepsLeft - 1;
    state.agents.edit(agent, { next, stepsLeft, activity: ACTIVITY[purpose] });
    return { do: 'call', purpose, maxTokens };
  }
}

function isRunningLow(state: RunState, agent: Agent, model: Model): boolean {
  const lease = state.leaseOf(agent);
  const smallest = fundsFor({ model, inputTokens: agent.contextTokens, keepBack: 1 }, LEAST_OUTPUT);
  const ceiling = state.ledger.tightest(lease).ceiling ?? 0;
  return state.ledger.room(lease) < Math.max(WARN_AT.share * ceiling, WARN_AT.calls * smallest);
}

function postForWork(state: RunState, agent: Agent, conversation: Message[], warns: boolean): Post {
  const letters = lettersFor(state, agent);
  const left = () => formatMoney(state.ledger.room(state.leaseOf(agent)));
  const manager = () => superiorsOf(state, agent)[0]?.handle;
  // The API takes no request that ends with the model's own words.
  const isUnprompted = letters.length === 0 && conversation.at(-1)?.role !== 'user';
  return new Post(letters, [
    conversation.length === 0 &&
      prompt('turn/introduction', { handle: agent.handle, manager: manager(), left: left() }),
    warns && prompt('turn/running-low', { left: left() }),
    agent.stepsLeft === 1 && prompt('turn/last-step'),
    isUnprompted && prompt('turn/go-on'),
  ]);
}

const lastWords = (conversation: Message[]): string =>
  conversation.flatMap(({ role, content }) => (role === 'assistant' && textIn(content)) || []).at(-1) ?? '';

/** Reserves the next call. Null when there will be none: the agent waits, or goes on to end or hold. */
export function startCall(
  state: RunState,
  agent: Agent,
  { wrappingUp, handover }: Extract<Next, { do: 'call' }>,
  model: Model,
  conversation: Message[],
): CallStep | null {
  if (agent.stepsLeft === 0) {
    const report = `Stopped before it had reported. ${lastWords(conversation)}`.trim();
    state.agents.edit(agent, { next: { do: 'end', ending: 'stopped', report } });
    return null;
  }

  const pauseMs = (state.run.calmUntil?.getTime() ?? 0) - Date.now();
  if (pauseMs > 0) {
    waitOut(state, agent, pauseMs, 'Waiting for the provider');
    return null;
  }

  if (!wrappingUp) {
    const purpose = isDueForCompaction(agent, model, conversation) ? 'summary' : 'work';
    const warns =
      purpose === 'work' && !agent.warned && conversation.length > 0 && isRunningLow(state, agent, model);
    const post =
      purpose === 'work'
        ? postForWork(state, agent, conversation, warns)
        : new Post([], [prompt('turn/summarise')]);
    const funding = fundWork(state, agent, model, post.inputTokensFor(agent));
    if (funding && 'waitFor' in funding) {
      pause(
        state,
        agent,
        { on: 'reservations', needs: funding.waitFor },
        'Waiting for other calls to settle',
      );
      return null;
    }
    if (funding) {
      if (warns) state.agents.edit(agent, { warned: true });
      return post.send(state, agent, purpose, funding.maxTokens);
    }
  }

  const hasWorkToHandOver = handover === undefined && conversation.length > 0;
  for (const letters of hasWorkToHandOver ? [lettersFor(state, agent), []] : []) {
    const post = new Post(letters, [!wrappingUp && prompt('turn/wrap-up')]);
    const maxTokens = fundWrapUp(state, agent, model, post.inputTokensFor(agent));
    if (maxTokens) return post.send(state, agent, 'wrap-up', maxTokens);
  }
  const unsaid =
    conversation.length === 0
      ? 'It has not begun: its budget does not cover one call.'
      : lastWords(conversation);
  state.agents.edit(agent, {
    next: { do: 'hold', handover: handover ?? unsaid, reported: handover !== undefined },
  });
  return null;
}

export function hold(
  state: RunState,
  agent: Agent,
  { handover: said, reported }: Extract<Next, { do: 'hold' }>,
  model: Model,
): void {
  const handover = said || 'It left no handover. Its transcript and diff show how far it came.';
  if (state.run.wrappingUp)
    return state.agents.edit(agent, { next: { do: 'end', ending: 'stopped', report: handover } });
  const inputTokens = new Post(lettersFor(state, agent), []).inputTokensFor(agent) + RESUME_NOTICE_TOKENS;
  holdForMoney(state, agent, handover, fundsToResume(model, inputTokens));
  if (!reported) reportHold(state, agent, handover);
}
