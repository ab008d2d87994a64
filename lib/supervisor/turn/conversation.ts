import { storable } from '@/lib/core/text';
import { contentTokens } from '@/lib/ledger/call-size';
import type { Block, Message } from '@/lib/model/types';
import type { Agent } from '@/lib/supervisor/state/records';
import type { RunState } from '@/lib/supervisor/state/state';

export type ToolCall = Extract<Block, { type: 'tool_use' }>;

export interface ToolResult {
  text: string;
  isError?: boolean;
}

export const textBlock = (text: string): Block => ({ type: 'text', text: storable(text) });

export const resultBlock = (callId: string, { text, isError }: ToolResult): Block => ({
  type: 'tool_result',
  tool_use_id: callId,
  content: storable(text) || '(no output)',
  ...(isError && { is_error: true }),
});

export const toolCallsIn = (content: Block[]): ToolCall[] =>
  content.filter((block) => block.type === 'tool_use');

export const textIn = (content: Block[]): string =>
  content
    .flatMap((block) => (block.type === 'text' ? [block.text] : []))
    .join('\n\n')
    .trim();

export function asText(block: Block): string[] {
  if (block.type === 'text') return [block.text];
  if (block.type === 'tool_use') return [`[called ${block.name} ${JSON.stringify(block.input)}]`];
  return block.type === 'tool_result' ? [`[result] ${block.content}`] : [];
}

/** History only grows: thinking signatures bind everything that came before them. */
export function append(state: RunState, agent: Agent, { role, content }: Message): void {
  state.outbox.messages.push({
    agentId: agent.id,
    seq: agent.messageCount + 1,
    role,
    content,
    at: new Date(),
  });
  state.agents.edit(agent, {
    messageCount: agent.messageCount + 1,
    contextTokens: agent.contextTokens + contentTokens(content),
  });
}

export const tell = (state: RunState, agent: Agent, text: string): void =>
  append(state, agent, { role: 'user', content: [textBlock(text)] });

/** Answers the first of the pending tool calls, and moves the turn on. */
export function answerCall(state: RunState, agent: Agent, result: ToolResult): void {
  if (agent.next.do !== 'tools') throw new Error(`@${agent.handle} has no tool call to answer`);
  const { handover } = agent.next;
  const [callId = '', ...pending] = agent.next.pending;
  append(state, agent, { role: 'user', content: [resultBlock(callId, result)] });
  if (pending.length > 0) state.agents.edit(agent, { next: { do: 'tools', pending, handover } });
  else state.agents.edit(agent, { next: handover === undefined ? { do: 'call' } : { do: 'hold', handover } });
}

/** Every call needs a result, even one that will never run. */
export function cancelCalls(state: RunState, agent: Agent, why: string): void {
  while (agent.next.do === 'tools') answerCall(state, agent, { text: `Not run: ${why}`, isError: true });
}
