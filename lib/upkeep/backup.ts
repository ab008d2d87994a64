import { realpath, stat } from 'node:fs/promises';
import path from 'node:path';
import { and, eq, ne, sql } from 'drizzle-orm';
import { isProblem, messageOf, refused, rootMessageOf } from '@/lib/core/problem';
import type { Db } from '@/lib/db/db';
import { agents, teams } from '@/lib/db/schema/teams';
import { SCHEMA_VERSION } from '@/lib/db/version';
import { Parcels } from '@/lib/workspace/store/parcels';
import { Store } from '@/lib/workspace/store/store';
import type { Workspace } from '@/lib/workspace/types';
import { openWorkspace } from '@/lib/workspace/workspace';
import { version } from '@/package.json';
import { type Manifest, type Stage, withStage, writeArchive } from './archive';
import { copyFiles } from './files';
import { dumpTables } from './rows';

interface Source {
  db: Db;
  home: string;
  machine: string | null;
}

export interface Backup {
  file: string;
  bytes: number;
  runs: number;
  /** A sentence for each piece of work that the file does not hold. */
  missing: string[];
}

/** A team that travels saves after every step, and its checkouts here may be old ones. */
async function saveCheckouts(db: Db, workspace: Workspace) {
  const unsaved = await db
    .select({ id: agents.id, handle: agents.handle, teamId: agents.teamId })
    .from(agents)
    .innerJoin(teams, eq(teams.id, agents.teamId))
    .where(and(eq(agents.unsaved, true), eq(teams.travels, false)));
  const saved: Manifest['saved'] = {};
  const missing: string[] = [];
  for (const { id, handle, teamId } of unsaved) {
    try {
      const checkout = await workspace.team(teamId).existingCheckout(id);
      if (checkout) saved[id] = await checkout.save('Save the work in hand');
    } catch (error) {
      missing.push(`The newest edits of @${handle} in ${teamId} are left out. ${messageOf(error)}`);
    }
  }
  return { saved, missing };
}

/** The rows at one moment, and each agent's files at the step that those rows say it has reached. */
async function snapshot({ db, home }: Source, stage: Stage) {
  // The engine's own workspace may ask the database, whose connections can all be waiting for the lock below.
  const workspace = await openWorkspace({ home });
  async function read(tx: Db) {
    // Every step commits through its team's row, so no agent gets past the step that it is on.
    await tx.execute(sql`savepoint held`);
    await tx.execute(sql`lock table teams in share mode`);
    const work = await saveCheckouts(tx, workspace);
    // This lets go of the lock, and keeps the snapshot.
    await tx.execute(sql`rollback to savepoint held`);
    return { ...work, rows: await dumpTables(tx, stage.tables) };
  }
  try {
    // Once beforehand, so that little is left to save while the teams wait.
    await saveCheckouts(db, workspace);
    return await db.transaction(read, { isolationLevel: 'repeatable read' });
  } finally {
    await workspace.close();
  }
}

/** Brings here what other machines have made, and names the teams whose work never leaves theirs. */
async function gatherWork({ db, home, machine }: Source): Promise<string[]> {
  if (machine === null) return [];
  for (const { id } of await db.select({ id: teams.id }).from(teams).where(eq(teams.travels, true)))
    await new Parcels(db, id, new Store(path.join(home, 'teams', id, 'store.git'))).receive();
  const elsewhere = and(eq(teams.travels, false), ne(teams.machine, machine));
  return (await db.select({ id: teams.id }).from(teams).where(elsewhere)).map(
    ({ id }) =>
      `The commits of ${id} are left out, being in another machine's data folder. Copy teams/${id} from there.`,
  );
}

export async function backUp(source: Source, file: string): Promise<Backup> {
  const missing: string[] = [];
  let runs = 0;
  async function fill(stage: Stage): Promise<Manifest> {
    const madeAt = new Date().toISOString();
    const { rows, saved, ...checkouts } = await snapshot(source, stage);
    // Files come second: a store only grows, so it then has every commit that the rows name.
    missing.push(...checkouts.missing, ...(await gatherWork(source)));
    await copyFiles(source.home, stage.files);
    runs = rows.runs ?? 0;
    return {
      headcount: version,
      schema: SCHEMA_VERSION,
      madeAt,
      home: await realpath(source.home),
      rows,
      saved,
    };
  }
  await withStage(source.home, (stage) => writeArchive(file, stage, () => fill(stage))).catch((error) => {
    if (isProblem(error)) throw error;
    throw refused(
      `No backup was made (${rootMessageOf(error)}). It needs room for a copy in the data folder, and for ${file}.`,
    );
  });
  return { file, bytes: (await stat(file)).size, runs, missing };
}
