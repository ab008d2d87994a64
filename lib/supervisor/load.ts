import { eq, inArray } from 'drizzle-orm';
import { notFound } from '@/lib/core/problem';
import { storable } from '@/lib/core/text';
import { type Db, only } from '@/lib/db/db';
import { leases, reservations } from '@/lib/db/schema/ledger';
import { agents, assignments, cards, chores, mail, runs, seats, teams } from '@/lib/db/schema/teams';
import type { Stored } from './state';

export const noSuchRun = (runId: string) =>
  notFound(`There is no run ${runId}. List the runs with \`headcount runs\`.`);

/** Reads a run under its team's lock, which holds until the transaction ends. */
export async function loadLocked(tx: Db, runId: string): Promise<Stored> {
  const teamOfRun = tx
    .select({ id: runs.teamId })
    .from(runs)
    .where(eq(runs.id, storable(runId)));
  const [team] = await tx.select().from(teams).where(inArray(teams.id, teamOfRun)).for('no key update');
  if (!team) throw noSuchRun(runId);
  return {
    team,
    run: only(await tx.select().from(runs).where(eq(runs.id, runId))),
    agents: await tx.select().from(agents).where(eq(agents.teamId, team.id)).orderBy(agents.position),
    mail: await tx.select().from(mail).where(eq(mail.teamId, team.id)).orderBy(mail.position),
    assignments: await tx
      .select()
      .from(assignments)
      .where(eq(assignments.runId, runId))
      .orderBy(assignments.position),
    seats: await tx.select().from(seats).where(eq(seats.runId, runId)),
    cards: await tx.select().from(cards).where(eq(cards.runId, runId)).orderBy(cards.position),
    chores: await tx.select().from(chores).where(eq(chores.runId, runId)),
    leases: await tx.select().from(leases).where(eq(leases.runId, runId)),
    reservations: await tx.select().from(reservations).where(eq(reservations.runId, runId)),
  };
}

export async function versionOf(db: Db, teamId: string): Promise<number> {
  return only(await db.select({ version: teams.version }).from(teams).where(eq(teams.id, teamId))).version;
}
