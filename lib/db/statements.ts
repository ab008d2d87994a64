import type { Pool } from 'pg';
import type { Db } from './db';

/** Runs SQL that recurs. It is given a name, under which each connection plans it once. */
export type RunSql = <Row>(text: string, values: unknown[]) => Promise<Row[]>;

/** Each plan takes memory for as long as its connection lasts. */
const MOST_NAMED = 128;
const names = new Map<string, string>();

function nameOf(text: string): string | undefined {
  if (!names.has(text) && names.size < MOST_NAMED) names.set(text, `headcount_${names.size}`);
  return names.get(text);
}

/** Every run's commits wait behind these, so a connection that has gone silent is given up. */
const PATIENCE = { query_timeout: 60_000 };

export const onPool =
  (pool: Pool): RunSql =>
  async (text, values) =>
    (await pool.query({ name: nameOf(text), text, values, ...PATIENCE })).rows;

export const within =
  (tx: Db): RunSql =>
  async <Row>(sql: string, params: unknown[]) => {
    const result = await tx._.session.prepareQuery({ sql, params }, undefined, nameOf(sql), false).execute();
    return (result as { rows: Row[] }).rows;
  };
