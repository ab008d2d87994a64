import { readFileSync } from 'node:fs';
import path from 'node:path';
import { gunzipSync } from 'node:zlib';
import { PGlite } from '@electric-sql/pglite';
import pg from 'pg';
import { create, extract } from 'tar';
import { databaseOf, openDatabase } from '@/lib/db/open';
import type { DATABASES } from '../support/engine';
import { tempDir } from '../support/folder';
import { createTestDatabase } from '../support/postgres';

export const emptyInstallation = async (database: (typeof DATABASES)[number]) => ({
  home: tempDir(),
  databaseUrl: database === 'postgres' ? await createTestDatabase() : undefined,
});

type Where = Parameters<typeof openDatabase>[0];

/** Goes round Headcount, as another version would. */
export async function runSql(where: Where, ...statements: string[]) {
  const client: any =
    'url' in where ? new pg.Pool({ connectionString: where.url }) : new PGlite(where.folder);
  let results;
  for (const statement of statements)
    results = await (client.exec ? client.exec(statement) : client.query(statement));
  await (client.end ? client.end() : client.close());
  return [results].flat().at(-1).rows;
}

/** A copy of a backup, after `edit` has changed its unpacked folder. It may name more entries to add. */
export function repack(file: string, edit: (top: string) => string[] | undefined): string {
  const cwd = tempDir();
  extract({ file, cwd, sync: true });
  const more = edit(path.join(cwd, 'headcount-backup')) ?? [];
  create({ file: `${cwd}/edited`, cwd, sync: true, gzip: true }, ['headcount-backup', ...more]);
  return `${cwd}/edited`;
}

/** Written by scripts/release-fixtures.mjs. */
export const releaseFile = (name: string) => path.join(import.meta.dirname, 'releases/0.1.0', name);
export const releaseText = (name: string) => gunzipSync(readFileSync(releaseFile(`${name}.gz`))).toString();

/** An installation whose database is the release's own dump, which no migration of ours has touched. */
export async function releasedInstallation(
  database: (typeof DATABASES)[number],
  dump = releaseText('database.sql'),
) {
  const target = await emptyInstallation(database);
  const where = databaseOf(target);
  // The quick way to a blank embedded database.
  await (await openDatabase(where, 0)).close();
  await runSql(where, 'drop schema drizzle cascade', dump);
  return { target, where };
}
