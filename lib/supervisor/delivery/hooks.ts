import { openCards, withdraw } from '@/lib/supervisor/cards';
import { addChore, cancelChores, findChore } from '@/lib/supervisor/errands';
import type { Errand } from '@/lib/supervisor/progress';
import type { Assignment } from '@/lib/supervisor/records';
import type { RunState } from '@/lib/supervisor/state';
import type { Slice } from './types';

// What the rest of the supervisor asks of delivery.

export const offerResult = (state: RunState): void => addChore(state, { do: 'offer' });

export function offerSlice(_state: RunState, _assignment: Assignment, _slice: Slice): void {
  throw new Error('Slices cannot be offered yet');
}

/** The run does not end while this holds. */
export const awaitsOwner = (state: RunState): boolean => openCards(state, 'merge').length > 0;

/** It changes something outside Headcount, so it cannot be called back once it has begun. */
export const mustFinish = (errand: Errand): boolean => errand.do === 'merge';

/** The result is about to change, so what was on offer no longer stands. */
export function withdrawOffer(state: RunState): void {
  cancelChores(state, (errand) => errand.do === 'offer');
  withdraw(state, openCards(state, 'merge'));
}

export function canOfferMerge(state: RunState): boolean {
  const { endedAt, commit, mergedAs, veto } = state.run;
  const isOnOffer = awaitsOwner(state) || findChore(state, 'offer') || findChore(state, 'merge');
  return Boolean(endedAt && commit && state.team.repository && !mergedAs && !veto && !isOnOffer);
}
