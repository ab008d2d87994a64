import type { AnswersTo } from '@/lib/supervisor/cards';
import { addChore } from '@/lib/supervisor/errands';
import type { DeliveryCard } from './types';

export const DELIVERY_ANSWERS: AnswersTo<DeliveryCard['kind']> = {
  merge: {
    approve: (state, card) => addChore(state, { do: 'merge', cardId: card.id }),
    deny() {},
  },
};
