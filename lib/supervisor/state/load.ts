import { eq, inArray } from 'drizzle-orm';
import type { PgTable } from 'drizzle-orm/pg-core';
import { notFound } from '@/lib/core/problem';
import { storable } from '@/lib/core/text';
import type { Db } from '@/lib/db/db';
import { layoutOf } from '@/lib/db/layout';
import { leases, reservations } from '@/lib/db/schema/ledger';
import { agents, assignments, cards, chores, mail, runs, seats, teams } from '@/lib/db/schema/teams';
import { type RunSql, within } from '@/lib/db/statements';
import type { Team } from './records';
import type { Stored } from './state';

export const noSuchRun = (runId: string) =>
  notFound(`There is no run ${runId}. List the runs with \`headcount runs\`.`);

const OF_TEAM = 'team_id = run.team_id order by position';
const OF_RUN = 'run_id = run.id';
const LISTS = Object.entries<[PgTable, string]>({
  agents: [agents, OF_TEAM],
  mail: [mail, OF_TEAM],
  assignments: [assignments, `${OF_RUN} order by position`],
  seats: [seats, OF_RUN],
  cards: [cards, `${OF_RUN} order by position`],
  chores: [chores, OF_RUN],
  leases: [leases, OF_RUN],
  reservations: [reservations, OF_RUN],
} satisfies Record<Exclude<keyof Stored, 'team' | 'run'>, [PgTable, string]>);

const LOAD = `select to_json(team) as team, to_json(run) as run, ${LISTS.map(
  ([key, [table, where]]) =>
    `to_json(array(select one from ${layoutOf(table).name} one where ${where})) as ${key}`,
).join(', ')} from runs run join teams team on team.id = run.team_id where run.id = $1`;

type Encoded = Record<string, unknown>;

/** One statement, so that it sees the run as of one instant without a lock. */
export async function load(run: RunSql, runId: string): Promise<Stored> {
  const [found] = await run<Record<string, Encoded & Encoded[]>>(LOAD, [storable(runId)]);
  if (!found?.team || !found.run) throw noSuchRun(runId);
  return {
    team: layoutOf(teams).decode(found.team),
    run: layoutOf(runs).decode(found.run),
    ...Object.fromEntries(LISTS.map(([key, [table]]) => [key, found[key]?.map(layoutOf(table).decode)])),
  } as Stored;
}

/** The lock is the team's, and holds until the transaction ends. */
export async function loadLocked(tx: Db, runId: string): Promise<Stored> {
  const teamOfRun = tx
    .select({ id: runs.teamId })
    .from(runs)
    .where(eq(runs.id, storable(runId)));
  await tx.select({ id: teams.id }).from(teams).where(inArray(teams.id, teamOfRun)).for('no key update');
  return load(within(tx), runId);
}

export async function isCurrent(run: RunSql, { id, version }: Team): Promise<boolean> {
  const found = await run('select from teams where id = $1 and version = $2', [id, version]);
  return found.length > 0;
}
