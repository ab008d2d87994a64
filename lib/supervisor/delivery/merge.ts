import { refused } from '@/lib/core/problem';
import type { ChoreWork } from '@/lib/supervisor/chores/context';
import { addChore } from '@/lib/supervisor/chores/errands';
import { carryOutAnswer } from './answered';
import { takeBackDenial } from './denial';
import { deployTermsOf, raiseDeployCard } from './deploy-card';
import { isWanted, sameOffer, tellOwner } from './fate';
import { requireCleanHistory } from './history';
import { forAgents } from './holdout';
import { acceptChecks } from './judgement';
import { targetOf } from './target';

/** Merges the commit that the card showed. With a referee, the branch gains no commit that it has not seen. */
export const merge: ChoreWork<'merge'> = (context, { cardId }) =>
  carryOutAnswer(context, cardId, async (detail) => {
    const { branch, title, proof, message = title, keepCommits } = detail;
    await requireCleanHistory(context, detail);
    const result = await context.files.merge(targetOf(context), detail.commit, message, {
      exactly: !!proof,
      keepCommits,
    });

    if (!result.merged) {
      if (!result.moved) throw refused(result.explanation);
      const problem = `${result.explanation} It is being brought up to date and checked again, and a fresh card will follow.`;
      return (state) => {
        state.cards.edit(state.cards.get(cardId), { status: 'withdrawn', problem });
        if (!isWanted(state, detail)) return;
        tellOwner(state, problem);
        addChore(state, { do: 'offer', offer: detail, ...sameOffer(detail) });
      };
    }

    const { commit } = result;
    const head = await forAgents(context, commit);
    const terms = await deployTermsOf(context);
    return (state) => {
      state.editRun({ mergedAs: commit });
      acceptChecks(state, detail);
      takeBackDenial(state);
      const short = commit.slice(0, 7);
      tellOwner(
        state,
        result.wasThere
          ? `Nothing changed: ${branch} had this work already, at ${short}.`
          : `Merged into ${branch} as ${short}.`,
      );
      if (result.note) tellOwner(state, result.note);
      raiseDeployCard(
        state,
        { commit, branch, head, last: null, caveat: detail.caveat, ...sameOffer(detail) },
        terms,
      );
    };
  });
