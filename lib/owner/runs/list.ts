import { and, desc, eq, lt, lte, or, type SQL } from 'drizzle-orm';
import type { Db } from '@/lib/db/db';
import { leases } from '@/lib/db/schema/ledger';
import { runs, teams } from '@/lib/db/schema/teams';
import type { RunSummary } from '@/lib/owner/views';
import { runSummary } from './present';

/** The id keeps runs of the same moment apart, so that none falls between two pages. */
export function olderThan(db: Db, runId: string): SQL | undefined {
  const time = db.select({ at: runs.createdAt }).from(runs).where(eq(runs.id, runId));
  return and(lte(runs.createdAt, time), or(lt(runs.createdAt, time), lt(runs.id, runId)));
}

/** Newest first. */
export async function listRuns(
  db: Db,
  limit: number,
  ...filters: (SQL | undefined)[]
): Promise<RunSummary[]> {
  const rows = await db
    .select()
    .from(runs)
    .innerJoin(teams, eq(teams.id, runs.teamId))
    .innerJoin(leases, eq(leases.id, runs.id))
    .where(and(eq(runs.planOnly, false), ...filters))
    .orderBy(desc(runs.createdAt), desc(runs.id))
    .limit(limit);
  return rows.map((row) => runSummary(row.runs, row.teams, row.leases));
}
