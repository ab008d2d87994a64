import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { and, gt, ne, sql } from 'drizzle-orm';
import { newId } from '@/lib/core/id';
import type { Db } from '@/lib/db/db';
import { machines } from '@/lib/db/schema/machines';
import type { Team } from '@/lib/supervisor/state/records';

/** Processes that share a data folder share its files, and so count as one machine. */
export function machineAt(home: string): string {
  const file = path.join(home, 'machine');
  mkdirSync(home, { recursive: true, mode: 0o700 });
  try {
    writeFileSync(file, newId('machine'), { flag: 'wx' });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
  }
  return readFileSync(file, 'utf8');
}

export async function checkIn(db: Db, id: string): Promise<void> {
  const seen = { seenAt: sql`now()` };
  await db
    .insert(machines)
    .values({ id, ...seen })
    .onConflictDoUpdate({ target: machines.id, set: seen });
}

/** Travel copies a repository into the database, so a team does it only if another machine is there to help. */
export async function homeOfNewTeam(
  db: Db,
  machine: string | null,
  { staysHome }: Pick<Team, 'staysHome'>,
): Promise<Pick<Team, 'machine' | 'travels'>> {
  if (machine === null || staysHome) return { machine, travels: false };
  const isOther = and(ne(machines.id, machine), gt(machines.seenAt, sql`now() - interval '1 minute'`));
  return { machine, travels: (await db.$count(machines, isOther)) > 0 };
}
