import { z } from 'zod';
import { badInput, refused } from '@/lib/core/problem';
import { prompt } from '@/lib/core/prompt';
import { oneLine } from '@/lib/core/text';
import { only } from '@/lib/db/db';
import { action, query } from '@/lib/owner/command';
import type { Context } from '@/lib/owner/context';
import { commitChoice, ofCard, ofRun, required, text } from '@/lib/owner/fields';
import { reviseInNewRun } from '@/lib/owner/next-run';
import { changeRun, findCard, showRun } from '@/lib/owner/runs/show';
import { awaitChore } from '@/lib/owner/runs/waiting';
import { cardSchema } from '@/lib/owner/views/card';
import { runSchema } from '@/lib/owner/views/run';
import { answerByPublishing, answerBySendingBack, chooseCommit } from '@/lib/supervisor/delivery/answers';
import { deployTermsOf, offerDeploy } from '@/lib/supervisor/delivery/deploy-card';
import { canOfferMerge, offerWhatIsLeft } from '@/lib/supervisor/delivery/hooks';
import type { DeliveryErrand } from '@/lib/supervisor/delivery/types';
import type { Card } from '@/lib/supervisor/state/records';
import type { RunState } from '@/lib/supervisor/state/state';
import { verdictOf } from '@/lib/verify/verdict';
import { requireBranchName } from '@/lib/workspace/delivery/publish';

const MOST_COMMENTS = 100;
const LINE_ERROR = 'A comment’s line must be a whole number, 1 or more.';

const comment = z.object({
  path: required('comment’s file', 'name one that the card lists'),
  line: z.int(LINE_ERROR).min(1, LINE_ERROR),
  /** The line is one that the work removes, numbered as it was before. */
  removed: z.boolean().default(false),
  text: required('comment', 'say what should change'),
});

async function awaitAnswer(context: Context, { id, runId }: Card, chore: DeliveryErrand['do']) {
  await awaitChore(context, runId, chore);
  const { problem } = await findCard(context, id);
  if (problem) throw refused(problem);
}

/** After any approval: waits for what it set going outside Headcount, and says if that could not be done. */
export async function awaitDelivery(context: Context, card: Card): Promise<void> {
  const { kind } = card.detail;
  if (kind === 'merge' || kind === 'deploy') await awaitAnswer(context, card, kind);
}

async function findMergeCard(context: Context, cardId: string) {
  const card = await findCard(context, cardId);
  const { detail, runId } = card;
  if (detail.kind !== 'merge')
    throw badInput(`Card ${cardId} is a ${detail.kind} card. Give a merge card from \`headcount cards\`.`);
  const team = await context.changes.read(runId, (state) => state.team);
  return { card, detail, runId, team, files: context.workspace.team(team.id) };
}

async function isMergeUndone({ changes, workspace }: Context, runId: string): Promise<boolean> {
  const { team, run } = await changes.read(runId, (state) => ({ team: state.team, run: { ...state.run } }));
  if (!run.mergedAs || !run.branch || !team.repository) return false;
  const files = workspace.team(team.id);
  const tip = await files.importBase({ path: team.repository, branch: run.branch });
  return !(await files.contains(tip, run.mergedAs));
}

export const deliveryCommands = {
  offerMerge: action({
    about: 'Raises a merge card for the saved work of a run that has ended, if its branch lacks that work.',
    input: ofRun,
    result: runSchema,
    run: async (context, { runId }) => {
      const isUndone = await isMergeUndone(context, runId);
      await context.changes.change(runId, (state) => {
        if (isUndone) state.editRun({ mergedAs: null });
        if (!canOfferMerge(state))
          throw refused(state.run.veto ?? 'This run has no saved work that is waiting to be offered.');
        offerWhatIsLeft(state);
      });
      await awaitChore(context, runId, 'offer');
      return showRun(context, runId);
    },
  }),

  offerDeploy: action({
    about: 'Raises a deploy card for what an ended run merged.',
    input: ofRun,
    result: runSchema,
    run: async (context, { runId }) => {
      const team = await context.changes.read(runId, (state) => state.team);
      const read = <T>(look: (state: RunState) => T) => context.changes.read(runId, look);
      const terms = await deployTermsOf({ services: context, team, read });
      return changeRun(context, runId, (state) => offerDeploy(state, terms));
    },
  }),

  card: query({
    about: 'One card, open or not.',
    input: ofCard,
    result: cardSchema,
    run: async (context, { cardId }) => {
      const { cards } = await showRun(
        context,
        (await findCard(context, cardId)).runId,
        Number.MAX_SAFE_INTEGER,
      );
      return only(cards.filter(({ id }) => id === cardId));
    },
  }),

  cardDiff: query({
    about: 'All that approving a merge card would bring into its branch.',
    input: ofCard,
    run: async (context, { cardId }) => {
      const { detail, files } = await findMergeCard(context, cardId);
      return files.diff(detail.from, detail.commit);
    },
  }),

  publish: action({
    about:
      'Answers a merge card by leaving its commit on a new branch, or by opening a pull request from that.',
    input: ofCard.extend({
      branch: required('branch', 'name one, or leave it out').optional(),
      pullRequest: z.boolean().default(false),
      ...commitChoice,
    }),
    result: runSchema,
    run: async (context, { cardId, pullRequest, branch: given, ...choice }) => {
      const { card, detail, runId, team } = await findMergeCard(context, cardId);
      const branch = given?.trim() ?? `headcount/${runId}-${detail.commit.slice(0, 7)}`;
      await requireBranchName(team.repository ?? '', branch);
      await context.changes.change(runId, (state) => {
        chooseCommit(state, cardId, choice);
        answerByPublishing(state, cardId, branch, pullRequest);
      });
      await awaitAnswer(context, card, 'publish');
      return showRun(context, runId);
    },
  }),

  sendBack: action({
    about:
      'Answers a merge card by sending the work back, with words and comments on lines. If its run has ended, a new run with a plan card is opened, and that is returned.',
    input: ofCard.extend({
      text: text('message').default(''),
      comments: z.array(comment).max(MOST_COMMENTS, `Send ${MOST_COMMENTS} comments at most.`).default([]),
    }),
    result: runSchema,
    run: async (context, { cardId, text, ...input }) => {
      const { card, detail, runId, files } = await findMergeCard(context, cardId);
      const hasCause =
        detail.conflicts.length > 0 ||
        detail.suspects?.length ||
        card.problem ||
        verdictOf(detail).result === 'fail';
      if (!text.trim() && input.comments.length === 0 && !hasCause)
        throw badInput('Say what should change, in a message or in comments on lines.');

      const comments = [];
      for (const each of input.comments) {
        const file = await files.trees.read(each.removed ? detail.from : detail.commit, each.path);
        const code = file?.split('\n')[each.line - 1];
        if (code === undefined)
          throw badInput(
            `The work has no line ${each.line} in ${each.path}. See \`headcount review ${cardId}\`.`,
          );
        const isSecret = detail.suspects?.some(({ kind, path }) => kind === 'secret' && path === each.path);
        comments.push({ ...each, code: isSecret ? '' : oneLine(code, 200) });
      }
      const words = prompt('delivery/comments', { text, comments });
      const run = await context.changes.read(runId, (state) => ({ ...state.run }));
      if (run.endedAt)
        return showRun(context, await reviseInNewRun(context, run, { ...card, detail }, words));
      await context.changes.change(runId, (state) => answerBySendingBack(state, cardId, words));
      await awaitAnswer(context, card, 'send-back');
      return showRun(context, runId);
    },
  }),
};
