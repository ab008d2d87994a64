import { newId } from '@/lib/core/id';
import type { Block } from '@/lib/model/types';
import type { Wakes } from '@/lib/supervisor/state/progress';
import type { Agent, Letter } from '@/lib/supervisor/state/records';
import type { RunState } from '@/lib/supervisor/state/state';
import { isUnder } from './hierarchy';
import { wake } from './status';

/** While more reports may follow, a manager wakes once they have paused this long, or at the latest. */
const GATHER = { pauseMs: 1500, latestMs: 15_000 };

export const lettersFor = (state: RunState, agent: Agent): Letter[] =>
  state.mail.filter((letter) => letter.agentId === agent.id);

export const wakingLetters = (state: RunState, agent: Agent): Letter[] =>
  lettersFor(state, agent).filter((letter) => letter.wakes !== 'never');

/** A busy agent reads it at its next step. An idle one is given a follow-up when the change settles. */
export function deliver(
  state: RunState,
  agent: Agent,
  text: string,
  wakes: Wakes,
  enclosures: Block[] | null = null,
): void {
  const position = (state.mail.all().at(-1)?.position ?? 0) + 1;
  const [teamId, agentId] = [state.team.id, agent.id];
  state.mail.add({ id: newId('letter'), teamId, agentId, position, text, enclosures, wakes, at: new Date() });
  if (wakes !== 'never') rouse(state, agent);
}

/** Wakes an agent that is waiting for mail and has some. */
export function rouse(state: RunState, agent: Agent): void {
  const isGathering =
    agent.status === 'working' && !agent.claimed && agent.next.do === 'call' && agent.failures === 0;
  if (agent.wait?.on !== 'others' && !isGathering) return;
  const letters = wakingLetters(state, agent);
  const [oldest] = letters;
  if (!oldest) return;

  const moreMayFollow =
    letters.every((letter) => letter.wakes === 'soon') &&
    (state.chores.size > 0 ||
      state.busy().some((each) => each.status === 'working' && isUnder(state, each, agent)));
  if (!moreMayFollow) return wake(state, agent);
  const delayMs = Math.min(GATHER.pauseMs, oldest.at.getTime() + GATHER.latestMs - Date.now());
  wake(state, agent, { delayMs, activity: 'Gathering reports' });
}

/** Stopped stays stopped: the letters keep for a later turn, and no longer start one. */
export function mute(state: RunState, letters: Letter[]): void {
  for (const letter of letters) state.mail.edit(letter, { wakes: 'never' });
}
