import { readMigrationFiles } from 'drizzle-orm/migrator';
import { migrations as queueMigrations } from 'graphile-worker/dist/generated/sql.js';
import type { Pool } from 'pg';
import { refused } from '@/lib/core/problem';
import { MIGRATIONS } from './db';

/** Drizzle knows a migration by the time it was generated. */
export const SCHEMA_VERSION = Math.max(
  ...readMigrationFiles(MIGRATIONS).map(({ folderMillis }) => folderMillis),
);

const QUEUE_VERSION = Math.max(...Object.keys(queueMigrations).map((name) => parseInt(name, 10)));

type Connection = Pick<Pool, 'query'>;

async function highest(connection: Connection, table: string, column: string): Promise<number> {
  const { rows: found } = await connection.query('select to_regclass($1) as name', [table]);
  if (found[0].name === null) return 0;
  const { rows } = await connection.query(`select max(${column})::text as highest from ${table}`);
  return Number(rows[0].highest);
}

/** Only reads, and must come before either set of migrations, which would both carry on regardless. */
export async function refuseNewerData(connection: Connection): Promise<void> {
  if (
    (await highest(connection, 'drizzle.__drizzle_migrations', 'created_at')) > SCHEMA_VERSION ||
    (await highest(connection, 'graphile_worker.migrations', 'id')) > QUEUE_VERSION
  ) {
    throw refused(
      'The database was written by a newer version of Headcount, and has been left as it is. ' +
        'Upgrade Headcount, or restore a backup from this version into an empty installation.',
    );
  }
}
