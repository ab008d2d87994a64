import { prompt } from '@/lib/core/prompt';
import { oneLine } from '@/lib/core/text';
import type { Agent } from '@/lib/supervisor/state/records';
import type { RunState } from '@/lib/supervisor/state/state';
import { deliver } from '@/lib/supervisor/team/inbox';
import { resetCheckout } from '@/lib/supervisor/team/members';
import { mergeCardsOf } from './hooks';

/** The run's members who hold work, and have no job in a later run. */
const holdersOfWork = (state: RunState): Agent[] =>
  state.agents.filter(
    ({ runId, commit, move, status }) =>
      runId === state.run.id && status === 'idle' && (commit !== state.run.start || move !== null),
  );

/** Denied work stays in the store, to be offered again. It leaves its members' checkouts before their next step. */
export function setAside(state: RunState, reason: string | null): void {
  const { start } = state.run;
  if (!start) return;
  for (const agent of holdersOfWork(state)) {
    resetCheckout(state, agent, start);
    deliver(state, agent, prompt('delivery/denied', { reason }), 'never');
  }
}

/** The owner has changed their mind, and merged what they had denied. */
export function takeBackDenial(state: RunState): void {
  if (!state.run.endedAt || !mergeCardsOf(state).some(({ status }) => status === 'denied')) return;
  for (const agent of holdersOfWork(state))
    deliver(state, agent, prompt('delivery/merged-after-all'), 'never');
}

/** For a card that offers the same work again. */
export const denialsOf = (state: RunState, commit: string): string[] =>
  mergeCardsOf(state)
    .filter(({ status, detail }) => status === 'denied' && detail.commit === commit)
    .map(({ answer }) => `You turned this work down before${answer ? `: ${oneLine(answer, 300)}` : '.'}`);
