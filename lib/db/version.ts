import { readMigrationFiles } from 'drizzle-orm/migrator';
import { PgDialect, type PgSession } from 'drizzle-orm/pg-core';
import { migrations as queueMigrations } from 'graphile-worker/dist/generated/sql.js';
import type { Pool } from 'pg';
import { refused } from '@/lib/core/problem';
import { type Db, MIGRATIONS } from './db';

const migrations = readMigrationFiles(MIGRATIONS);

/** Oldest first. Drizzle knows a migration by the time it was generated. */
export const SCHEMA_VERSIONS = migrations.map(({ folderMillis }) => folderMillis);
export const SCHEMA_VERSION = Math.max(...SCHEMA_VERSIONS);

/** Applies, all or none, the migrations up to `version` that the database lacks. */
export function migrateTo(db: Db, version: number): Promise<void> {
  const wanted = migrations.filter(({ folderMillis }) => folderMillis <= version);
  return new PgDialect().migrate(wanted, db._.session as PgSession, MIGRATIONS);
}

const QUEUE_VERSION = Math.max(...Object.keys(queueMigrations).map((name) => parseInt(name, 10)));

type Connection = Pick<Pool, 'query'>;

async function highest(connection: Connection, table: string, column: string): Promise<number> {
  const { rows: found } = await connection.query('select to_regclass($1) as name', [table]);
  if (found[0].name === null) return 0;
  const { rows } = await connection.query(`select max(${column})::text as highest from ${table}`);
  return Number(rows[0].highest);
}

/** Zero for a database that has no tables yet. */
export const schemaVersionOf = (connection: Connection): Promise<number> =>
  highest(connection, 'drizzle.__drizzle_migrations', 'created_at');

/** Only reads, and must come before either set of migrations, which would both carry on regardless. */
export async function refuseNewerData(connection: Connection): Promise<void> {
  if (
    (await schemaVersionOf(connection)) > SCHEMA_VERSION ||
    (await highest(connection, 'graphile_worker.migrations', 'id')) > QUEUE_VERSION
  ) {
    throw refused(
      'The database was written by a newer version of Headcount, and has been left as it is. ' +
        'Upgrade Headcount, or restore a backup from this version into an empty installation.',
    );
  }
}
