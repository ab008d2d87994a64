import { prompt } from '@/lib/core/prompt';
import { OWNER } from '@/lib/core/words';
import type { ChoreContext, ChoreWork } from '@/lib/supervisor/chores/context';
import type { Run } from '@/lib/supervisor/state/records';
import type { RunState } from '@/lib/supervisor/state/state';
import { suspectsForAgents } from '@/lib/supervisor/strays/wording';
import { mergeIntoCheckout } from '@/lib/supervisor/team/members';
import { send } from '@/lib/supervisor/team/messages';
import { excerptOf } from '@/lib/verify/excerpts';
import { verdictOf } from '@/lib/verify/verdict';
import { carryOutAnswer } from './answered';
import { tellFate } from './fate';
import { forAgents } from './holdout';
import { rebaseRun } from './rebase';
import { standingOf, targetOf } from './target';
import type { MergeDetail } from './types';

const FAILURE_LENGTH = 3000;

export function wordsOfSendingBack(
  run: Run,
  detail: MergeDetail,
  comments: string,
  conflicts: string[] = [],
): string {
  const { branch, after } = detail;
  // A referee's output would give away the files that are held out.
  const failure =
    after &&
    verdictOf(detail).result === 'fail' &&
    run.base === run.start &&
    excerptOf(after, detail.before, FAILURE_LENGTH);
  return prompt('delivery/sent-back', {
    comments,
    branch,
    conflicts,
    hasConflicts: conflicts.length > 0,
    failure,
    suspects: suspectsForAgents(detail.suspects ?? []),
  });
}

/** The change that has the branch's tip merged into the head's checkout, markers and all, before its next step. */
async function bringTipToHead(context: ChoreContext, detail: MergeDetail, tip: string) {
  const { run, files } = context;
  // A base that the branch lacks, such as signed acceptance tests, must stay in what the referee is given.
  const both = await files.trees.combine(tip, detail.base, `Merge: ${detail.title}`);
  const rebased = await rebaseRun(context, typeof both === 'string' ? both : tip, null);
  return (state: RunState) => {
    mergeIntoCheckout(state, state.agent(run.head), rebased.start);
    rebased.apply(state);
  };
}

/** Gives the owner's comments to whoever offered the work, with any conflict that they must resolve too. */
export const sendBack: ChoreWork<'send-back'> = (context, { cardId }) =>
  carryOutAnswer(context, cardId, async (detail, comments) => {
    const { files, run } = context;
    const { branch, commit } = detail;
    const { tip, conflicts } = await standingOf(files, targetOf(context), commit);
    const hasConflicts = conflicts.length > 0;
    const text = wordsOfSendingBack(run, detail, comments, conflicts);

    if (detail.assignmentId) {
      // Only the pattern knows whose checkout it is for, so the markers travel in the commit.
      const marked = hasConflicts ? await files.markConflicts(commit, tip, `Merge ${branch}`) : commit;
      const fate = { fate: 'sent-back' as const, text, commit: await forAgents(context, marked) };
      return (state) => tellFate(state, detail, fate);
    }

    const bringTip = hasConflicts ? await bringTipToHead(context, detail, tip) : null;
    return (state) => {
      if (state.run.endedAt) return;
      bringTip?.(state);
      send(state, OWNER, state.agent(state.run.head), 'directive', text);
    };
  });
