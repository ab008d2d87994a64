import { badInput, refused } from '@/lib/core/problem';
import { type AnswersTo, closeCard } from '@/lib/supervisor/cards/cards';
import { addChore } from '@/lib/supervisor/chores/errands';
import type { RunState } from '@/lib/supervisor/state/state';
import { sameOffer, tellFate } from './fate';
import { denyWork } from './judgement';
import type { CommitChoice, DeliveryCard, MergeDetail } from './types';

export const DELIVERY_ANSWERS: AnswersTo<DeliveryCard['kind']> = {
  merge: {
    approve: (state, { id, detail }) => addChore(state, { do: 'merge', cardId: id, ...sameOffer(detail) }),
    deny: (state, { detail, answer }) => denyWork(state, detail, answer, { isWrong: false }),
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

/** Binds the open card to the commit as the owner wants it, just before they answer. */
export function chooseCommit(state: RunState, cardId: string, { message, keepCommits }: CommitChoice): void {
  const card = state.cards.get(cardId);
  const { detail } = card;
  if (message && keepCommits)
    throw badInput(
      'The agents’ commits keep their own messages. Give a message, or keep them, but not both.',
    );
  if (detail.kind === 'merge')
    state.cards.edit(card, { detail: { ...detail, message: message ?? detail.message, keepCommits } });
  else if (message || keepCommits)
    throw badInput(`A ${detail.kind} card makes no commit, so it takes no message.`);
}

export function answerBySendingBack(state: RunState, cardId: string, comments: string): void {
  const errand = answerMergeCard(state, cardId, 'denied', comments);
  if (state.run.endedAt)
    throw refused('This run has just ended. Send the work back again, to open a new one.');
  // The revision is new work, and has more than the steps that finishing up allows.
  state.editRun({ wrappingUp: false });
  addChore(state, { do: 'send-back', ...errand });
}
