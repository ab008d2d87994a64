import { newId } from '@/lib/core/id';
import { openCards, withdraw } from '@/lib/supervisor/cards/cards';
import { CLAIM_MS, halt, queued } from '@/lib/supervisor/claims/claim';
import type { Errand } from '@/lib/supervisor/state/progress';
import type { Chore } from '@/lib/supervisor/state/records';
import type { RunState } from '@/lib/supervisor/state/state';

export const newChore = (runId: string, errand: Errand): Chore => ({
  id: newId('chore'),
  runId,
  errand,
  permitted: false,
  fence: 0,
  claimed: false,
  dueAt: new Date(Date.now() + CLAIM_MS),
  failures: 0,
});

export const queueChore = (state: RunState, chore: Chore, delayMs = 0): void =>
  state.chores.edit(chore, queued(state, 'chore', chore, delayMs));

export const addChore = (state: RunState, errand: Errand): void =>
  queueChore(state, state.chores.add(newChore(state.run.id, errand)));

export const findChore = (state: RunState, kind: Errand['do']): Chore | undefined =>
  state.chores.find((chore) => chore.errand.do === kind);

/** A chore's model call that never came back is charged in full. */
export function interruptChore(state: RunState, chore: Chore): void {
  halt(state, chore);
  const cost = state.ledger.settleCall(chore.id, 'unknown');
  if (cost > 0) state.editRun({ planningCost: state.run.planningCost + cost });
}

export function cancelChores(state: RunState, matches: (errand: Errand) => boolean): void {
  for (const chore of state.chores.filter(({ errand }) => matches(errand))) {
    interruptChore(state, chore);
    state.chores.remove(chore);
    withdraw(
      state,
      openCards(state).filter((card) => card.blocks === chore.id),
    );
  }
}
