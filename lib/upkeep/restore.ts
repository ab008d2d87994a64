import { existsSync, readdirSync } from 'node:fs';
import { cp, realpath, rename } from 'node:fs/promises';
import path from 'node:path';
import { eq, isNotNull, sql } from 'drizzle-orm';
import { isProblem, refused, rootMessageOf } from '@/lib/core/problem';
import type { Db } from '@/lib/db/db';
import { databaseOf, openDatabase } from '@/lib/db/open';
import { people } from '@/lib/db/schema/access';
import { agents, teams } from '@/lib/db/schema/teams';
import { schemaVersionOf } from '@/lib/db/version';
import { removeTree } from '@/lib/workspace/disk';
import { type Manifest, readArchive, type Stage, withStage } from './archive';
import { WORK_FOLDERS } from './files';
import { hasRows, loadTables } from './rows';
import { allTables, type Table } from './schema';
import { upgradeBackup } from './upgrade';

/** What merely starting a server writes, and so is nobody's data. So is an owner who has yet to join. */
const INCIDENTAL = ['machines', 'shared_secrets', 'rate_counts', 'sign_in_links'];
/** Columns that may name a folder inside the data folder. Conversations never change, for they are signed. */
const PLACES = ['repository', 'path', 'delivery'];

export interface Restored {
  madeAt: string;
  runs: number;
}

function refuseUsedFolder(home: string): void {
  const hasWork = (name: string) =>
    existsSync(path.join(home, name)) && readdirSync(path.join(home, name)).length > 0;
  if (!WORK_FOLDERS.some(hasWork)) return;
  throw refused(
    `${home} already holds data, and a restore replaces nothing. Move that folder aside, or set HEADCOUNT_HOME to a new one.`,
  );
}

async function holdsData(db: Db, table: Table): Promise<boolean> {
  if (table.name === 'people') return (await db.$count(people, isNotNull(people.edition))) > 0;
  return !INCIDENTAL.includes(table.name) && hasRows(db, table);
}

async function refuseUsedDatabase(tx: Db, tables: Table[]): Promise<void> {
  for (const table of tables) {
    // A server on another machine must not add anything between this look and the commit.
    await tx.execute(sql`lock table ${sql.identifier(table.name)} in exclusive mode`);
    if (!(await holdsData(tx, table))) continue;
    throw refused(
      `The database already holds data (in ${table.name}), and a restore replaces nothing. ` +
        'Set HEADCOUNT_HOME to a new folder and, on Postgres, HEADCOUNT_DATABASE_URL to an empty database.',
    );
  }
}

async function moveIn(tx: Db, tables: Table[], manifest: Manifest, home: string): Promise<void> {
  for (const [id, commit] of Object.entries(manifest.saved))
    await tx.update(agents).set({ commit }).where(eq(agents.id, id));
  await tx.update(teams).set({ machine: null });
  await tx.update(agents).set({ machine: null });

  const [from, to] = [`${manifest.home}/`, `${await realpath(home)}/`];
  for (const table of tables) {
    for (const { name } of table.columns.filter((column) => PLACES.includes(column.name))) {
      const column = sql.identifier(name);
      // A path is the whole value, or a string within JSON.
      await tx.execute(sql`update ${sql.identifier(table.name)} set ${column} = case
          when starts_with(${column}, ${from}) then ${to} || substr(${column}, length(${from}) + 1)
          else replace(${column}, ${opening(from)}, ${opening(to)}) end
        where starts_with(${column}, ${from}) or strpos(${column}, ${opening(from)}) > 0`);
    }
  }
}

const opening = (text: string): string => JSON.stringify(text).slice(0, -1);

async function load(db: Db, stage: Stage, manifest: Manifest, home: string): Promise<void> {
  const tables = allTables();
  const moved: string[] = [];
  try {
    await db.transaction(async (tx) => {
      await refuseUsedDatabase(tx, tables);
      await loadTables(tx, manifest, stage.tables);
      await moveIn(tx, tables, manifest, home);
      // Before the commit, so that no row ever names work that is not there.
      for (const name of WORK_FOLDERS.filter((each) => existsSync(path.join(stage.files, each)))) {
        await rename(path.join(stage.files, name), path.join(home, name));
        moved.push(name);
      }
      await cp(stage.files, home, { recursive: true });
    });
  } catch (error) {
    for (const name of moved) await removeTree(path.join(home, name));
    throw error;
  }
}

/** Fills an empty installation. The caller must be alone with its data folder. */
export async function restore(
  target: { home: string; databaseUrl?: string },
  file: string,
): Promise<Restored> {
  refuseUsedFolder(target.home);
  return withStage(target.home, async (stage) => {
    const written = await readArchive(file, stage);
    // Left at its own schema for this look, so that a refusal does not upgrade another version's data.
    const found = await openDatabase(databaseOf(target), 0);
    try {
      const tables = allTables(await schemaVersionOf(found.pool));
      await found.db.transaction((tx) => refuseUsedDatabase(tx, tables));
    } finally {
      await found.close();
    }

    const manifest = await upgradeBackup(stage, written);
    const database = await openDatabase(databaseOf(target));
    await load(database.db, stage, manifest, target.home).finally(database.close);
    return { madeAt: manifest.madeAt, runs: manifest.rows.runs ?? 0 };
  }).catch((error) => {
    if (isProblem(error)) throw error;
    throw refused(`Nothing was restored (${rootMessageOf(error)}). Mend that, and try again.`);
  });
}
