import { badInput, refused } from '@/lib/core/problem';
import { type AnswersTo, closeCard } from '@/lib/supervisor/cards/cards';
import { addChore } from '@/lib/supervisor/chores/errands';
import type { RunState } from '@/lib/supervisor/state/state';
import { sameOffer, tellFate } from './fate';
import type { DeliveryCard, MergeDetail } from './types';

export const DELIVERY_ANSWERS: AnswersTo<DeliveryCard['kind']> = {
  merge: {
    approve: (state, { id, detail }) => addChore(state, { do: 'merge', cardId: id, ...sameOffer(detail) }),
    deny: (state, { detail, answer }) => tellFate(state, detail, { fate: 'denied', reason: answer }),
  },
  deploy: {
    approve(state, { id, detail, answer }) {
      if (answer !== null && answer !== 'check')
        throw badInput('Give no answer to deploy, or answer "check" to run only the live check.');
      if (answer && !detail.last) throw badInput('Nothing has been deployed yet. Approve with no answer.');
      addChore(state, { do: 'deploy', cardId: id, from: answer ?? 'command', ...sameOffer(detail) });
    },
    deny: (state, { detail }) =>
      tellFate(state, detail, { fate: 'merged', head: detail.head, deploy: detail.last ? 'fail' : 'denied' }),
  },
};

/** A merge card takes one answer, whichever of its several that is. */
function answerMergeCard(state: RunState, cardId: string, status: 'approved' | 'denied', text?: string) {
  const card = state.cards.get(cardId);
  closeCard(state, card, status, text);
  return { cardId, ...sameOffer(card.detail as MergeDetail) };
}

export function answerByPublishing(state: RunState, cardId: string, branch: string, pullRequest: boolean) {
  const answer = `${pullRequest ? 'Open a pull request from' : 'Leave it on'} ${branch}.`;
  addChore(state, {
    do: 'publish',
    ...answerMergeCard(state, cardId, 'approved', answer),
    branch,
    pullRequest,
  });
}

export function answerBySendingBack(state: RunState, cardId: string, comments: string): void {
  const errand = answerMergeCard(state, cardId, 'denied', comments);
  const { endedAt, id, head } = state.run;
  if (endedAt) {
    throw refused(
      `This run has ended, so more work needs a new plan and cap. Ask for it with \`headcount send ${id} ${head} "…"\`.`,
    );
  }
  addChore(state, { do: 'send-back', ...errand });
}
