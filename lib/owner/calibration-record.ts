import { and, desc, eq, isNotNull, sql } from 'drizzle-orm';
import type { Calibration, Entrant, Progress, Score, Task } from '@/lib/calibration/types';
import { digestOf } from '@/lib/core/digest';
import type { Db } from '@/lib/db/db';
import type { MinedCommit } from '@/lib/db/schema/calibration';
import { assignments, runs, teams } from '@/lib/db/schema/teams';
import { shapeKey } from '@/lib/planner/shapes';

// Scores are kept where they were made, in each calibration run's state.

/** A repository's calibrations, newest first. */
export async function calibrationsOf(db: Db, repository: string) {
  const found = await db
    .select({
      id: runs.id,
      status: runs.status,
      plan: runs.plan,
      options: runs.options,
      state: assignments.state,
    })
    .from(runs)
    .innerJoin(teams, eq(teams.id, runs.teamId))
    .leftJoin(assignments, and(eq(assignments.runId, runs.id), eq(assignments.position, 0)))
    .where(
      and(eq(sql`concat_ws('/', ${teams.repository}, ${teams.folder})`, repository), isNotNull(runs.options)),
    )
    .orderBy(desc(runs.createdAt));
  return found
    .filter(({ plan }) => plan.pattern === 'calibration')
    .map(({ id, status, options, state }) => ({
      id,
      status,
      terms: options as Calibration,
      progress: state as Progress | null,
    }));
}

type Past = Awaited<ReturnType<typeof calibrationsOf>>;

export const tasksAmong = (commits: MinedCommit[]): Task[] =>
  commits
    .filter(({ verdict, droppedByOwner }) => verdict === 'kept' && !droppedByOwner)
    .map(({ commit, parent, need, tests }) => ({
      id: digestOf([commit, need]).slice(0, 16),
      commit,
      parent,
      need,
      tests,
    }));

/** Every result on these tasks, as they are worded now, and the shapes that have one. */
export function recordOn(tasks: Task[], past: Past): { scores: Score[]; entrants: Entrant[] } {
  const ids = new Set(tasks.map(({ id }) => id));
  const scores = past
    .flatMap(({ progress }) => progress?.scores ?? [])
    .filter(({ task, success }) => ids.has(task) && success !== null);
  const entered = new Map(
    past.flatMap(({ terms }) => terms.entrants).map((each) => [shapeKey(each.shape), each]),
  );
  const entrants = [...entered].filter(([key]) => scores.some(({ shape }) => shape === key));
  return { scores, entrants: entrants.map(([, entrant]) => ({ ...entrant, capUsd: null })) };
}
