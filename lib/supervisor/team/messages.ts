import { prompt } from '@/lib/core/prompt';
import { OWNER } from '@/lib/core/words';
import { renewAllowance } from '@/lib/supervisor/assignments/follow-ups';
import { dropQuestion } from '@/lib/supervisor/cards/questions';
import type { Agent } from '@/lib/supervisor/state/records';
import type { RunState } from '@/lib/supervisor/state/state';
import { deliver } from './inbox';

export type MessageKind = 'directive' | 'note';

/** Sends a message from the owner or an agent. A directive wakes its reader, and a note does not. */
export function send(state: RunState, from: string, to: Agent, kind: MessageKind, text: string): void {
  state.log(from, to.handle, kind, text);
  // Whoever was asked has now had their say, whichever kind they chose.
  const answers =
    to.question !== null &&
    (to.question.askedOf ?? OWNER) === from &&
    (kind === 'directive' || from !== OWNER);
  if (answers) dropQuestion(state, to);
  if (kind === 'directive' && to.wait?.on === 'budget' && from === to.manager) renewAllowance(state, to);
  const letter = prompt(`mail/${kind}`, { from: from === OWNER ? 'the owner' : `@${from}`, text });
  deliver(state, to, letter, kind === 'directive' || answers ? 'now' : 'never');
}
