import { existsSync } from 'node:fs';
import { desc, eq, isNull, or, sql } from 'drizzle-orm';
import type { Db } from '@/lib/db/db';
import { minedCommits, taskSearches } from '@/lib/db/schema/calibration';
import { mcpServers } from '@/lib/db/schema/connections';
import { type Project, projects } from '@/lib/db/schema/projects';
import { allowances, orders } from '@/lib/db/schema/standing';
import { runs, teams } from '@/lib/db/schema/teams';
import { moveMemory } from '@/lib/memory/move';
import type { Context } from '@/lib/owner/context';
import { isInside } from '@/lib/workspace/disk';
import { topOf } from '@/lib/workspace/folder';
import { holdsAny } from '@/lib/workspace/repository';
import { allProjects } from './store';

const RUNS_ASKED = 100;

/** Where the repository at `to` used to be: the edited project's old place, or one that no project names. */
export async function formerPlaces(
  { db, machine }: Context,
  edited: Project | null,
  to: string,
): Promise<string[]> {
  const isHere = machine === null ? undefined : or(isNull(teams.machine), eq(teams.machine, machine));
  const worked = await db.selectDistinct({ top: teams.repository }).from(teams).where(isHere);
  const saved = (await allProjects(db)).map(topOf);
  const lost = worked.flatMap(({ top }) =>
    top && !saved.includes(top) && !existsSync(top) ? [{ top, firstCommit: null }] : [],
  );
  const former: string[] = [];
  for (const place of [...(edited ? [{ ...edited, top: topOf(edited) }] : []), ...lost])
    if (await hasMoved(db, place.top, to, place.firstCommit)) former.push(place.top);
  return former;
}

/** Whether the commits that Headcount knows a repository by have left `from`, and are at `to`. */
async function hasMoved(db: Db, from: string, to: string, firstCommit: string | null): Promise<boolean> {
  if (from === to) return false;
  const started = await db
    .select({ base: runs.base })
    .from(runs)
    .innerJoin(teams, eq(teams.id, runs.teamId))
    .where(eq(teams.repository, from))
    .orderBy(desc(runs.createdAt))
    .limit(RUNS_ASKED);
  const commits = [firstCommit, ...started.map(({ base }) => base)].flatMap((commit) => commit ?? []);
  return (await holdsAny(to, commits)) && !(await holdsAny(from, commits));
}

/** Files all that is kept under one repository's path under another. What is at `to` already stays. */
export async function followMove(tx: Db, from: string, to: string): Promise<void> {
  const moved = (dir: string) => (isInside(from, dir) ? to + dir.slice(from.length) : dir);
  await tx
    .update(teams)
    .set({ repository: to, version: sql`${teams.version} + 1` })
    .where(eq(teams.repository, from));
  await moveMemory(tx, from, to);

  for (const { id, need } of await tx.select().from(orders).where(eq(orders.repository, from))) {
    const repo = 'repo' in need && typeof need.repo === 'string' ? { repo: moved(need.repo) } : {};
    await tx
      .update(orders)
      .set({ repository: to, need: { ...need, ...repo } })
      .where(eq(orders.id, id));
  }

  const all = await allProjects(tx);
  for (const { id, path } of all.filter((project) => topOf(project) === from)) {
    if (all.some((other) => other.path === moved(path))) continue;
    await tx
      .update(projects)
      .set({ path: moved(path), url: null })
      .where(eq(projects.id, id));
    for (const table of [allowances, mcpServers]) {
      if (await tx.$count(table, eq(table.repository, moved(path)))) continue;
      await tx
        .update(table)
        .set({ repository: moved(path) })
        .where(eq(table.repository, path));
    }
  }

  // Any folder can have been searched for tasks, saved as a project or not.
  const searched = (await tx.select().from(taskSearches)).map(({ repository }) => repository);
  for (const dir of searched.filter((each) => !searched.includes(moved(each)))) {
    for (const table of [taskSearches, minedCommits])
      await tx
        .update(table)
        .set({ repository: moved(dir) })
        .where(eq(table.repository, dir));
  }
}
