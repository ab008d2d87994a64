import type { PgDatabase, PgQueryResultHKT } from 'drizzle-orm/pg-core';
import type { Pool } from 'pg';
import { packagePath } from '@/lib/core/package-path';

/** The database or a transaction on it, embedded or on a server. */
export type Db = PgDatabase<PgQueryResultHKT>;

export interface Database {
  db: Db;
  pool: Pool;
  close(): Promise<void>;
}

export const DRIZZLE_OPTIONS = { casing: 'snake_case' } as const;
export const MIGRATIONS = { migrationsFolder: packagePath('drizzle') };

/** The single row that a query by primary key, or an insert, must return. */
export function only<Row>(rows: Row[]): Row {
  const [row] = rows;
  if (row === undefined) throw new Error('Expected a row and found none');
  return row;
}

/** Postgres's code for why a query failed. Drizzle wraps the driver's error. */
export const sqlStateOf = (error: unknown): string | undefined => Object(Object(error).cause ?? error).code;
