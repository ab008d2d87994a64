import { prompt } from '@/lib/core/prompt';
import { oneLine } from '@/lib/core/text';
import type { Block, Message } from '@/lib/model/types';
import { raiseCard } from '@/lib/supervisor/cards/cards';
import type { Agent } from '@/lib/supervisor/state/records';
import type { RunState } from '@/lib/supervisor/state/state';
import { pause } from '@/lib/supervisor/team/status';
import { asText, tell, textIn, toolCallsIn } from './conversation';

const MOST_REPEATS = 8;
const COMMAND_FAILED = /\[(Exit status \d+|Timed out after .*)\]$/;

const hasFailed = (block: Block): boolean =>
  block.type === 'tool_result' && (block.is_error === true || COMMAND_FAILED.test(String(block.content)));

/** What went wrong with a reply, given all that the agent was told after it. Null if nothing did. */
function mishapOf(reply: Block[], after: Block[]): string | null {
  if (textIn(after) === prompt('turn/cut-off')) return 'a reply that is cut off at its length limit';
  return after.some(hasFailed) ? [...toolCallsIn(reply), ...after].flatMap(asText).join(' ') : null;
}

/** The mishap that each of the last steps has ended in, if it is the same one. */
function repeatedIn(conversation: Message[]): string | null {
  let mishap: string | null = null;
  let end = conversation.length;
  for (let count = 0; count < MOST_REPEATS; count++) {
    let start = end - 1;
    while (conversation[start]?.role === 'user') start--;
    const after = conversation.slice(start + 1, end).flatMap(({ content }) => content);
    const found = start < 0 ? null : mishapOf(conversation[start]?.content ?? [], after);
    if (!found || (mishap && found !== mishap)) return null;
    [mishap, end] = [found, start];
  }
  return mishap;
}

/** Puts an agent that is going round to the owner. What it is told makes its last step differ, so the count starts again. */
export function holdIfRepeating(state: RunState, agent: Agent, conversation: Message[]): boolean {
  const mishap = agent.stepsLeft === null && repeatedIn(conversation);
  if (!mishap) return false;
  tell(state, agent, prompt('turn/repeating', { times: MOST_REPEATS }));
  pause(state, agent, { on: 'card' }, 'Waiting for the owner: it keeps failing in the same way');
  raiseCard(state, {
    title: `@${agent.handle} has failed the same way ${MOST_REPEATS} times running: ${oneLine(mishap, 200)}. Let it go on?`,
    recommendation: 'Send it a hint and let it go on, or stop it.',
    detail: { kind: 'loop', handle: agent.handle },
    asker: agent.handle,
  });
  return true;
}
