import { and, desc, eq, isNull } from 'drizzle-orm';
import { refused } from '@/lib/core/problem';
import { prompt } from '@/lib/core/prompt';
import { runs } from '@/lib/db/schema/teams';
import type { Block } from '@/lib/model/types';
import { lastHeadedBy, shapeFor } from '@/lib/supervisor/assignments/follow-ups';
import { type CardOf, closeCard } from '@/lib/supervisor/cards/cards';
import { forAgents } from '@/lib/supervisor/delivery/holdout';
import { wordsOfSendingBack } from '@/lib/supervisor/delivery/send-back';
import type { Run, Team } from '@/lib/supervisor/state/records';
import { deliver } from '@/lib/supervisor/team/inbox';
import { resetCheckout } from '@/lib/supervisor/team/members';
import type { Context } from './context';
import { draftPlan, submitDraft } from './draft';
import { projectFor, refereeFor } from './projects/place';

/** The referee of the member's own last run. Another's was signed for another need, so failing that, the project's. */
async function refereeOf({ db }: Context, team: Team, handle: string) {
  const [own] = await db
    .select()
    .from(runs)
    .where(and(eq(runs.teamId, team.id), eq(runs.head, handle)))
    .orderBy(desc(runs.createdAt))
    .limit(1);
  if (!own) return { referee: refereeFor(await projectFor(db, team)), signedAt: null };
  return { referee: own.referee, signedAt: own.referee && !own.mergedAs ? own.base : null };
}

/** Acceptance tests that were never merged are in no commit of the owner's. Null: the branch's tip will do. */
async function baseWith({ workspace }: Context, team: Team, branch: string | null, signedAt: string | null) {
  if (!team.repository || !branch || !signedAt) return null;
  const files = workspace.team(team.id);
  const tip = await files.importBase({ path: team.repository, branch });
  const both = await files.trees.combine(tip, signedAt, 'Add the acceptance tests');
  // On a conflict the work goes on where it was, and its merge card will name the files.
  return both === tip ? null : typeof both === 'string' ? both : signedAt;
}

/** Gives a member of a team that has no run going its next job, under a plan card of its own. */
export async function openNextRun(
  context: Context,
  lastRunId: string,
  handle: string,
  need: string,
  attached: Block[],
): Promise<string> {
  const { team, last, pins } = await context.changes.read(lastRunId, (state) => {
    const agent = state.agent(handle);
    return { team: state.team, last: state.run, pins: shapeFor(state, agent, lastHeadedBy(state, agent)) };
  });
  const { referee, signedAt } = await refereeOf(context, team, handle);
  const request = {
    ...last.request,
    need,
    notes: '',
    taskType: last.plan.taskType,
    hasReferee: referee !== null,
    pins,
    seeds: {},
    isFollowUp: true,
  };
  const provider = await context.providerFor(team);
  const { plan, allowanceUsd } = await draftPlan(context, provider, request);

  // A newer base can be merged into the team's checkouts only when they share its history.
  const keepsBase = team.repository === null || last.start !== last.base;
  const { setup, branch } = last;
  const run = {
    planOnly: false,
    head: handle,
    request,
    plan,
    setup,
    attached,
    referee,
    branch,
    ...(keepsBase
      ? { base: last.base, start: last.start }
      : { base: await baseWith(context, team, branch, signedAt) }),
  };
  return submitDraft(context, { team: team.id, run, provider, allowanceUsd });
}

/** Sends back the work of a run that has ended. More work needs a cap, so it gets a run and a plan card of its own. */
export async function reviseInNewRun(
  context: Context,
  run: Run,
  card: CardOf<'merge'>,
  comments: string,
): Promise<string> {
  const { changes, db, workspace } = context;
  if (card.status !== 'open') throw refused(`Card ${card.id} is already ${card.status}.`);
  const [live] = await db
    .select({ id: runs.id })
    .from(runs)
    .where(and(eq(runs.teamId, run.teamId), isNull(runs.endedAt)));
  if (live) throw refused(`The team is on another job (${live.id}). Send this back once that has ended.`);
  const work = await forAgents({ run, files: workspace.team(run.teamId) }, card.detail.commit);
  // First, since the new run may start by itself under an allowance.
  await changes.change(run.id, (state) => {
    const head = state.agent(run.head);
    resetCheckout(state, head, work);
    deliver(state, head, prompt('delivery/restored'), 'never');
  });
  const runId = await openNextRun(
    context,
    run.id,
    run.head,
    `${run.request.need}\n\n${wordsOfSendingBack(run, card.detail, comments)}`,
    [],
  );
  await changes.change(run.id, (state) => closeCard(state, state.cards.get(card.id), 'denied', comments));
  return runId;
}
