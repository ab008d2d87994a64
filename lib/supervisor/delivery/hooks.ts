import { type CardOf, openCards, withdraw } from '@/lib/supervisor/cards/cards';
import { addChore, cancelChores } from '@/lib/supervisor/chores/errands';
import type { Errand } from '@/lib/supervisor/state/progress';
import type { Assignment } from '@/lib/supervisor/state/records';
import type { RunState } from '@/lib/supervisor/state/state';
import { tellFate } from './fate';
import type { Offer, Slice } from './types';

// What the rest of the supervisor asks of delivery.

const CANNOT_BE_RECALLED: Errand['do'][] = ['merge', 'publish', 'send-back', 'deploy'];

export const offerResult = (state: RunState): void => addChore(state, { do: 'offer' });

export function offerSlice(state: RunState, { id: assignmentId }: Assignment, slice: Slice): void {
  const { commit, base, title, before, after, proof, report, recommendation, caveat } = slice;
  // With no repository there is nothing to merge into, so the slice stays where it is.
  if (!state.team.repository)
    return tellFate(state, { assignmentId }, { fate: 'published', head: commit, deploy: null });
  const offer = {
    assignmentId,
    commit,
    base,
    title,
    before,
    after,
    proof,
    report,
    recommendation,
    caveat,
    notes: [],
  };
  addChore(state, { do: 'offer', assignmentId, offer });
}

/** The run does not end while this holds. */
export const awaitsOwner = (state: RunState): boolean =>
  openCards(state, 'merge').length + openCards(state, 'deploy').length > 0;

/** It changes something outside the run's state, so it cannot be called back once it has begun. */
export const mustFinish = (errand: Errand): boolean => CANNOT_BE_RECALLED.includes(errand.do);

/** The result is about to change, so what was on offer no longer stands. */
export function withdrawOffer(state: RunState): void {
  cancelChores(state, (errand) => errand.do === 'offer');
  withdraw(state, openCards(state, 'merge'));
}

/** An offer is being drawn up, or an answer to one is being carried out. */
export const isDelivering = (state: RunState): boolean =>
  state.chores.all().some(({ errand }) => errand.do === 'offer' || mustFinish(errand));

export const isOnOffer = (state: RunState): boolean => awaitsOwner(state) || isDelivering(state);

export const mergeCardsOf = (state: RunState): CardOf<'merge'>[] =>
  state.cards.all().filter((card): card is CardOf<'merge'> => card.detail.kind === 'merge');

/** The last slice that reached a card, and so passed its pattern's gates, if the owner did not take it. */
function sliceLeftOver(state: RunState): Offer | undefined {
  const last = mergeCardsOf(state).at(-1);
  if (!last || last.status === 'approved' || !(last.detail.assignmentId || last.detail.wasSlice))
    return undefined;
  return { ...last.detail, assignmentId: undefined, wasSlice: true };
}

export function canOfferMerge(state: RunState): boolean {
  const { endedAt, commit, mergedAs, veto } = state.run;
  if (!endedAt || !state.team.repository || isOnOffer(state)) return false;
  return Boolean(sliceLeftOver(state) || (commit && !mergedAs && !veto));
}

/** For a run that has ended. */
export const offerWhatIsLeft = (state: RunState): void =>
  addChore(state, { do: 'offer', offer: sliceLeftOver(state) });
