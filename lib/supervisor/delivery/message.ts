import { and, eq, isNull, lt } from 'drizzle-orm';
import { runs } from '@/lib/db/schema/teams';
import type { ChoreContext } from '@/lib/supervisor/chores/context';
import { targetOf } from './target';
import type { Offer } from './types';

/** A follow-up's own need is a remark on the work. What the work is for was said by the run that began it. */
async function needBehind(
  { services, files, run }: ChoreContext,
  from: string,
  commit: string,
): Promise<string> {
  const earlier = await services.db
    .select({ request: runs.request, work: runs.commit })
    .from(runs)
    .where(and(eq(runs.teamId, run.teamId), isNull(runs.mergedAs), lt(runs.createdAt, run.createdAt)))
    .orderBy(runs.createdAt);
  for (const { request, work } of earlier) {
    if (work && (await files.contains(commit, work)) && !(await files.contains(from, work)))
      return request.need;
  }
  return run.request.need;
}

/** One that the owner has edited stays as it is. */
export async function messageOn(context: ChoreContext, offer: Offer, from: string): Promise<string> {
  const { message, assignmentId, title, commit } = offer;
  if (message) return message;
  const need = assignmentId ? title : await needBehind(context, from, commit);
  const isFix = context.run.plan.taskType === 'bugfix';
  return context.files.draftMessage(targetOf(context), { from, commit, need, isFix });
}
