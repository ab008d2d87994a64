import { prompt } from '@/lib/core/prompt';
import { billFor, tokenBound } from '@/lib/ledger/call-size';
import { callModel } from '@/lib/model/call';
import { promptTokens } from '@/lib/model/pricing';
import type { Reply } from '@/lib/model/types';
import { charge } from '@/lib/supervisor/money/funding';
import type { Next } from '@/lib/supervisor/state/progress';
import type { Agent } from '@/lib/supervisor/state/records';
import type { RunState } from '@/lib/supervisor/state/state';
import { handleFailure, noKeyFor } from './call-failure';
import { compact, goOnUnsummarised } from './compaction';
import { append, cancelCalls, tell, textIn, toolCallsIn } from './conversation';
import type { CallStep } from './start-call';
import type { Outcome, Turn } from './turn';

/** What the API wraps around one more message. */
const FRAMING_TOKENS = 50;

/** Makes the call that has been reserved. */
export async function callModelFor(turn: Turn, step: CallStep): Promise<Outcome> {
  const { agent, briefing, model, signal } = turn;
  if (!briefing) throw new Error(`@${agent.handle} has no briefing`);
  const { system, tools } = briefing;
  const request = {
    model: model.id,
    effort: agent.effort,
    maxTokens: step.maxTokens,
    system,
    tools,
    messages: turn.messages,
  };
  const onText = (text: string) =>
    turn.services.bus.publish({ type: 'text', runId: turn.run.id, handle: agent.handle, text });
  const endpoint = turn.provider.endpointOf(model);
  const answer = endpoint
    ? await turn.grip.payingFor(callModel(endpoint, request, { signal, onText }))
    : noKeyFor(model);
  if (answer.type === 'failure') signal.throwIfAborted();

  const isTooLong =
    answer.type === 'failure'
      ? answer.cause === 'too-long'
      : answer.stopReason === 'model_context_window_exceeded';
  const summary = answer.type === 'reply' && step.purpose === 'summary' ? summaryIn(answer) : null;
  // A conversation that is too long from its first message cannot be made shorter.
  const compacted =
    summary !== null || (isTooLong && turn.messages.length > 2) ? await compact(turn, summary) : null;
  return (state, agent) => {
    charge(state, agent, billFor(model, answer));
    if (answer.type === 'reply') hear(state, agent, answer, step);
    if (compacted) compacted(state, agent);
    else if (answer.type === 'failure') handleFailure(state, agent, answer);
    else if (step.purpose === 'summary') goOnUnsummarised(state, agent);
  };
}

/** One that is refused, cut off or empty would lose what the conversation holds. */
const summaryIn = ({ stopReason, content }: Reply): string | null =>
  (stopReason === 'end_turn' && textIn(content)) || null;

function hear(state: RunState, agent: Agent, reply: Reply, { purpose, maxTokens }: CallStep): void {
  const { content, usage, stopReason } = reply;
  // Hidden thinking comes back as input, and only the reported output shows how much there was.
  const contextTokens =
    (usage ? promptTokens(usage) : agent.contextTokens) +
    Math.max(usage?.output ?? maxTokens, tokenBound(content)) +
    FRAMING_TOKENS;
  if (content.length > 0) append(state, agent, { role: 'assistant', content });

  const text = textIn(content);
  const handover = purpose === 'wrap-up' ? text : undefined;
  const pending = toolCallsIn(content).map((call) => call.id);
  state.agents.edit(agent, {
    contextTokens,
    failures: 0,
    next: pending.length > 0 ? { do: 'tools', pending, handover } : { do: 'call' },
  });
  if (stopReason === 'tool_use' && pending.length > 0 && agent.stepsLeft !== 0) return;

  // A call cut off by max_tokens can look whole.
  cancelCalls(state, agent, agent.stepsLeft === 0 ? 'your turn was stopped.' : 'your reply was cut off.');
  if (handover !== undefined) return state.agents.edit(agent, { next: { do: 'hold', handover } });
  if (stopReason === 'max_tokens') tell(state, agent, prompt('turn/cut-off'));
  state.agents.edit(agent, { next: after(reply, text, pending.length > 0) });
}

function after({ stopReason }: Reply, text: string, calledTools: boolean): Next {
  if (stopReason === 'max_tokens' || stopReason === 'pause_turn') return { do: 'call' };
  if (stopReason === 'tool_use' && calledTools) return { do: 'call' };
  if (stopReason === 'end_turn' || stopReason === 'stop_sequence' || stopReason === 'tool_use') {
    return { do: 'end', ending: 'finished', report: text || '(It ended its turn without a report.)' };
  }
  const cause =
    stopReason === 'refusal' ? 'The model refused to go on.' : `The model stopped with "${stopReason}".`;
  return { do: 'end', ending: 'failed', report: `${cause} ${text}`.trim() };
}
