import { and, eq, isNull } from 'drizzle-orm';
import { refused } from '@/lib/core/problem';
import { runs } from '@/lib/db/schema/teams';
import type { Context } from '@/lib/owner/context';
import type { RunState } from '@/lib/supervisor/state/state';
import { topAssignment } from '@/lib/supervisor/team/hierarchy';
import { canProve } from '@/lib/verify/verdict';
import { HIDDEN } from './veil';

/** A trial that no referee can decide, and that the owner has yet to judge. */
export function isBlind(state: RunState): boolean {
  const top = topAssignment(state);
  return (
    top?.brief.shape.pattern === 'trial' && top.status !== 'closed' && !canProve(top.brief.referee?.before)
  );
}

export async function blindRunIds({ db, changes }: Context, teamId?: string): Promise<string[]> {
  const trials = await db
    .select({ id: runs.id })
    .from(runs)
    .where(
      and(isNull(runs.endedAt), eq(runs.opening, 'trial'), teamId ? eq(runs.teamId, teamId) : undefined),
    );
  const blind = await Promise.all(trials.map(({ id }) => changes.read(id, isBlind)));
  return trials.filter((_, at) => blind[at]).map(({ id }) => id);
}

/** Asks about the whole team, because any of its runs leads to its members. */
export async function requireSighted(
  context: Context,
  runId: string,
  refusal = `${HIDDEN} Its card will show both results.`,
): Promise<void> {
  const teamId = await context.changes.read(runId, ({ team }) => team.id);
  if ((await blindRunIds(context, teamId)).length > 0) throw refused(refusal);
}
