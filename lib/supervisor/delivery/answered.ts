import { isProblem } from '@/lib/core/problem';
import type { ChoreContext } from '@/lib/supervisor/chores/context';
import type { RunState } from '@/lib/supervisor/state/state';
import { reopen } from './fate';
import type { MergeDetail } from './types';

/** Carries out an answer to a merge card. If that cannot be done, the card opens again and says why. */
export async function carryOutAnswer(
  { read }: ChoreContext,
  cardId: string,
  work: (detail: MergeDetail, answer: string) => Promise<(state: RunState) => void>,
): Promise<(state: RunState) => void> {
  const { detail, answer } = await read((state) => state.cards.get(cardId));
  if (detail.kind !== 'merge') throw new Error(`Card ${cardId} offers no merge`);
  return work(detail, answer ?? '').catch((error) => {
    if (!isProblem(error)) throw error;
    return (state) => reopen(state, cardId, detail, error.message);
  });
}
