import type { Block } from '@/lib/model/types';
import { lastHeadedBy, shapeFor } from '@/lib/supervisor/assignments/follow-ups';
import type { Context } from './context';
import { draftPlan, submitDraft } from './draft';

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
  // The referee was signed for what the last head was asked, and may not suit another member's work.
  const referee = handle === last.head ? last.referee : null;
  const request = {
    ...last.request,
    need,
    notes: '',
    taskType: last.plan.taskType,
    hasReferee: referee !== null,
    pins,
    seeds: {},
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
    ...(keepsBase && { base: last.base, start: last.start }),
  };
  return submitDraft(context, { team: team.id, run, provider, allowanceUsd });
}
