import { createHash } from 'node:crypto';
import { getTableColumns, getTableName } from 'drizzle-orm';
import { toSnakeCase } from 'drizzle-orm/casing';
import type { PgTable } from 'drizzle-orm/pg-core';
import type { Db } from './db';
import type { Writes } from './rows';

export interface QueuedJob {
  task: string;
  /** A job replaces any other with its key that has not started. */
  key: string;
  payload: object;
  /** Null is at once, by the database's clock. */
  runAt: Date | null;
}

export interface Commit {
  teamId: string;
  /** The team's version that the writes were worked out from. */
  version: number;
  writes: Writes[];
  jobs: QueuedJob[];
}

/**
 * Writes rows of many tables and queues jobs in a single statement: atomic, and one round trip.
 * If the team has changed since `version` it writes nothing and returns false.
 */
export async function commit(db: Db, { teamId, version, writes, jobs }: Commit): Promise<boolean> {
  const params: unknown[] = [teamId, version];
  const json = (value: unknown) => `$${params.push(JSON.stringify(value))}::text::json`;
  const clauses: string[] = [];

  for (const { table, inserts, upserts, deletes } of writes) {
    const { name, encode, overwrite } = layoutOf(table);
    const insert = (rows: object[]) =>
      `insert into ${name} select given.* from json_populate_recordset(null::${name}, ${json(rows.map(encode))}) given, guard`;
    if (inserts?.length) clauses.push(insert(inserts));
    if (upserts?.length) clauses.push(`${insert(upserts)} on conflict (id) do update set ${overwrite}`);
    if (deletes?.length) {
      clauses.push(
        `delete from ${name} using guard where id = any(array(select json_array_elements_text(${json(deletes)})))`,
      );
    }
  }
  const queued = jobs.length
    ? `(select count(graphile_worker.add_job(task, payload, run_at => "runAt", job_key => key))
        from json_to_recordset(${json(jobs)}) job(task text, key text, payload json, "runAt" timestamptz))`
    : '0';

  const sql = `with guard as (update teams set version = version + 1 where id = $1 and version = $2 returning 1)
    ${clauses.map((clause, index) => `, write${index} as (${clause})`).join('\n')}
    select ${queued} from guard`;
  // A name lets Postgres plan each combination of tables once.
  const name = createHash('sha1').update(sql).digest('base64');
  const result = await db._.session.prepareQuery({ sql, params }, undefined, name, false).execute();
  return (result as { rows: unknown[] }).rows.length > 0;
}

const layouts = new Map<PgTable, ReturnType<typeof describe>>();

function layoutOf(table: PgTable) {
  const layout = layouts.get(table) ?? describe(table);
  layouts.set(table, layout);
  return layout;
}

function describe(table: PgTable) {
  const columns = Object.entries(getTableColumns(table)).map(([key, column]) => ({
    key,
    column,
    name: toSnakeCase(key),
  }));
  return {
    name: `"${getTableName(table)}"`,
    overwrite: columns.map(({ name }) => `"${name}" = excluded."${name}"`).join(', '),
    encode(row: object) {
      const encoded: Record<string, unknown> = {};
      for (const { key, column, name } of columns) {
        const value: unknown = Reflect.get(row, key);
        if (value !== null) encoded[name] = column.mapToDriverValue(value);
      }
      return encoded;
    },
  };
}
