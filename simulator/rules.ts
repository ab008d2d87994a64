import type { Body, Turn } from './body';
import { invalid } from './refusal';

function requireUnique(values: string[], what: string): void {
  if (new Set(values).size < values.length) throw invalid(`${what} must be unique`);
}

const callsIn = (turn: Turn | undefined): string[] =>
  turn?.content.flatMap((block) => (block.type === 'tool_use' ? [block.id] : [])) ?? [];

function checkAnswers(turn: Turn, previous: Turn | undefined, path: string): void {
  const calls = callsIn(previous);
  const answers = turn.content.flatMap((block) => (block.type === 'tool_result' ? [block.tool_use_id] : []));
  const unanswered = calls.find((id) => !answers.includes(id));
  if (unanswered) throw invalid(`${path}: tool_use ${unanswered} has no tool_result immediately after it`);
  const stray = answers.find((id) => !calls.includes(id));
  if (stray) throw invalid(`${path}: tool_result ${stray} has no tool_use in the previous message`);
  requireUnique(answers, `${path}: tool_result ids`);
  if (turn.content.slice(0, answers.length).some((block) => block.type !== 'tool_result')) {
    throw invalid(`${path}: tool_result blocks must come first in their message`);
  }
}

/** The rules that span messages. */
export function checkConversation({ messages, tools = [] }: Body): void {
  if (messages[0]?.role !== 'user') throw invalid('messages: the first message must use the user role');
  if (messages.at(-1)?.role !== 'user') {
    throw invalid('messages: prefill is not supported; the conversation must end with a user message');
  }
  requireUnique(
    tools.map((tool) => tool.name),
    'tools: names',
  );
  requireUnique(messages.flatMap(callsIn), 'messages: tool_use ids');
  for (const [index, turn] of messages.entries())
    checkAnswers(turn, messages[index - 1], `messages.${index}`);
}
