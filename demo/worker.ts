import { type Move, say, use } from '@/simulator/moves';
import type { Bug } from './story';
import { type Call, type Transcript, testSummary } from './transcript';

export const ONLY_A_SCRIPT =
  'I am a script, not a model, so I can only play this demo. Add an API key under Settings to direct real agents.';

/** The next step of mending a bug, or null once the edit is made. */
export function mend(bug: Bug, calls: Call[], opening: string): Move | null {
  const { path } = bug;
  const did = (name: string) => calls.some((call) => call.name === name && call.input.path === path);
  if (!did('read_file')) return use('read_file', { path }, opening);
  if (did('edit_file')) return null;
  return use('edit_file', { path, old_text: bug.broken, new_text: bug.fixed }, `Found it. ${bug.diagnosis}`);
}

function report(bug: Bug, testOutput: string): string {
  const { passed, sentence } = testSummary(testOutput);
  return [
    `${passed ? 'Fixed' : 'Could not confirm the fix in'} \`${bug.path}\`. ${bug.diagnosis}`,
    `\`\`\`diff\n- ${bug.broken}\n+ ${bug.fixed}\n\`\`\``,
    `I ran \`${bug.testPath}\`. ${sentence}`,
  ].join('\n\n');
}

export function workerMove(bug: Bug, { calls, midTurn }: Transcript): Move {
  const mending = mend(bug, calls, `I'll start with \`${bug.path}\`.`);
  if (mending) return mending;
  const tested = calls.find((call) => call.name === 'bash');
  if (!tested) return use('bash', { command: `node --test ${bug.testPath}` }, 'Now its tests.');
  return say(midTurn ? report(bug, tested.result) : ONLY_A_SCRIPT);
}
