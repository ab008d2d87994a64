import type Anthropic from '@anthropic-ai/sdk';
import type { Block, Message, ModelRequest } from './types';

const CACHE = { cache_control: { type: 'ephemeral' } } as const;

const isToolResult = (block: Block): boolean => block.type === 'tool_result';

/** Leaves out empty messages and joins neighbours of one role, tool results first as the API demands. */
function alternating(messages: Message[]): Message[] {
  const turns: Message[] = [];
  for (const { role, content } of messages) {
    if (content.length === 0) continue;
    const last = turns.at(-1);
    if (last?.role === role) last.content.push(...content);
    else turns.push({ role, content: [...content] });
  }
  for (const { content } of turns) content.sort((a, b) => Number(isToolResult(b)) - Number(isToolResult(a)));
  return turns;
}

/**
 * The last user message writes the cache. The one before it is where the previous call wrote:
 * the provider looks only 20 blocks back from a breakpoint, and one step can add more than that.
 */
function withBreakpoints(messages: Message[]): Message[] {
  const turns = alternating(messages);
  for (const { content } of turns.filter((turn) => turn.role === 'user').slice(-2)) {
    const last = content.at(-1);
    if (last) content[content.length - 1] = { ...last, ...CACHE };
  }
  return turns;
}

/** The request as it goes over the wire. The stored messages are left untouched. */
export function toParams(request: ModelRequest): Anthropic.MessageCreateParamsStreaming {
  return {
    model: request.model,
    max_tokens: request.maxTokens,
    output_config: { effort: request.effort },
    stream: true,
    ...(request.tools.length > 0 && { tools: request.tools }),
    ...(request.system.trim() && { system: [{ type: 'text', text: request.system, ...CACHE }] }),
    messages: withBreakpoints(request.messages),
  };
}
