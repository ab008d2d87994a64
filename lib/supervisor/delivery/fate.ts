import { HEADCOUNT, OWNER } from '@/lib/core/words';
import type { RunState } from '@/lib/supervisor/state/state';
import type { Copy, Delivered, Delivery, Offered } from './types';

// What every way of delivering does to the run's state.

/** Passes on whose slice it is, by which stopping and wrapping up find its cards and chores. */
export const sameOffer = ({ assignmentId }: Offered): Offered => (assignmentId ? { assignmentId } : {});

/** Stopped stays stopped: no card follows for a slice whose assignment has been given up. */
export const isWanted = (state: RunState, { assignmentId }: Offered): boolean =>
  !assignmentId || state.assignments.get(assignmentId).status === 'open';

export function tellFate(state: RunState, offered: Offered, fate: Delivered): void {
  const { assignmentId } = offered;
  if (assignmentId && isWanted(state, offered))
    state.agenda.push({ do: 'tell', assignmentId, event: { type: 'delivered', ...fate } });
}

export const tellOwner = (state: RunState, text: string): void =>
  void state.log(HEADCOUNT, OWNER, 'note', text);

export const editDelivery = (state: RunState, patch: Delivery): void =>
  state.editRun({ delivery: { ...state.run.delivery, ...patch } });

export function noteCopy(state: RunState, copy: Copy): void {
  const others = state.run.delivery?.copies?.filter(({ path }) => path !== copy.path) ?? [];
  editDelivery(state, { copies: [...others, copy] });
}

/** The answer could not be carried out, so the card says why and takes another. */
export function reopen(state: RunState, cardId: string, offered: Offered, problem: string): void {
  const open = { status: 'open' as const, answeredAt: null };
  state.cards.edit(state.cards.get(cardId), { problem, ...(isWanted(state, offered) && open) });
}
