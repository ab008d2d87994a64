import { type Body, textOf } from '@/simulator/body';

export interface Call {
  name: string;
  input: Record<string, unknown>;
  result: string;
  failed: boolean;
}

/** What a scripted agent remembers, which is only what its request holds. */
export interface Transcript {
  calls: Call[];
  /** Everything the agent has been told since its first message. */
  heard: string;
  /** The last message answers a tool call, rather than waking the agent. */
  midTurn: boolean;
}

export function readTranscript({ messages }: Body): Transcript {
  const told = messages.slice(1).flatMap((turn) => (turn.role === 'user' ? turn.content : []));
  const results = told.filter((block) => block.type === 'tool_result');
  const calls = messages
    .flatMap((turn) => (turn.role === 'assistant' ? turn.content : []))
    .filter((block) => block.type === 'tool_use')
    .map(({ id, name, input }) => {
      const result = results.find((block) => block.tool_use_id === id);
      return { name, input, result: result ? textOf(result) : '', failed: Boolean(result?.is_error) };
    });
  return {
    calls,
    heard: told.map(textOf).join('\n'),
    midTurn: messages.at(-1)?.content[0]?.type === 'tool_result',
  };
}

/** Reads the summary that `node --test` prints, so that the script claims only what happened. */
export function testSummary(output: string): { passed: boolean; sentence: string } {
  const count = (label: string) => new RegExp(`^\\S+ ${label} (\\d+)`, 'm').exec(output)?.[1];
  const [pass, fail] = [count('pass'), count('fail')];
  if (!pass || !fail) return { passed: false, sentence: 'The tests did not run to their end.' };
  if (fail === '0') return { passed: true, sentence: `All ${pass} tests pass.` };
  return { passed: false, sentence: `Tests: ${pass} passing, ${fail} failing.` };
}
