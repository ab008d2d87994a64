import type { PgDatabase, PgQueryResultHKT } from 'drizzle-orm/pg-core';

/** The database or a transaction on it, embedded or on a server. */
export type Db = PgDatabase<PgQueryResultHKT>;

/** The single row that a query by primary key, or an insert, must return. */
export function only<Row>(rows: Row[]): Row {
  const [row] = rows;
  if (row === undefined) throw new Error('Expected a row and found none');
  return row;
}
