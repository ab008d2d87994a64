import { clip } from '@/lib/core/text';
import type { ChoreWork } from '@/lib/supervisor/chores/context';
import { testGroups } from '@/lib/verify/compare-tests';
import { VERDICT_LABELS, verdictOf } from '@/lib/verify/verdict';
import { carryOutAnswer } from './answered';
import { editDelivery, tellFate, tellOwner } from './fate';
import { requireCleanHistory } from './history';
import { forAgents } from './holdout';
import { targetOf } from './target';
import type { MergeDetail } from './types';

/** GitHub takes a body of 65,536 characters at most. */
const REPORT_LENGTH = 30_000;

function bodyOf(detail: MergeDetail): string {
  const tests = testGroups(detail)?.map(({ names, label }) => `- ${names.length} ${label}`) ?? [];
  // As a code block, a model's words can mention nobody and close no issue.
  const report = clip(detail.report, REPORT_LENGTH).replace(/^(?=.)/gm, '    ');
  return [
    `Referee on ${detail.commit}: ${VERDICT_LABELS[verdictOf(detail).result]}.`,
    tests.join('\n'),
    'The team’s own account:',
    report,
  ]
    .filter(Boolean)
    .join('\n\n');
}

/** Leaves the commit that the card showed on a branch of its own and, if asked, opens a pull request for it. */
export const publish: ChoreWork<'publish'> = (context, { cardId, branch, pullRequest: isWanted }) =>
  carryOutAnswer(context, cardId, async (detail) => {
    const { files, grip } = context;
    const { commit, message = detail.title, keepCommits } = detail;
    const [title = ''] = message.split('\n');
    const target = targetOf(context);
    const request = { branch, title, body: bodyOf(detail), message, keepCommits, exactly: !!detail.proof };
    await requireCleanHistory(context, detail);
    const pullRequest = isWanted ? await files.openPullRequest(target, commit, request, grip.signal) : null;
    const left = await files.leaveBranch(target, commit, request);
    const head = await forAgents(context, commit);
    return (state) => {
      editDelivery(state, { published: { commit: left, branch, pullRequest } });
      tellOwner(
        state,
        pullRequest ? `Opened ${pullRequest} from ${branch}.` : `Left on the branch ${branch}.`,
      );
      tellFate(state, detail, { fate: 'published', head, deploy: null });
    };
  });
