import type { PgTable } from 'drizzle-orm/pg-core';
import { only } from './db';
import { layoutOf } from './layout';
import type { Writes } from './rows';
import type { RunSql } from './statements';

export interface QueuedJob {
  task: string;
  /** A job replaces any other with its key that has not started. */
  key: string;
  payload: object;
  /** Null is at once, by the database's clock. */
  runAt: Date | null;
}

export interface Commit {
  /** The team, at the version that the writes were worked out from. Null: they depend on nothing. */
  basis: { id: string; version: number } | null;
  /** By the SQL that takes them, JSON values with commas between. */
  parts: Map<string, string>;
}

const GIVEN = '$given';
const ADD_JOBS = `select count(graphile_worker.add_job(task, payload, run_at => "runAt", job_key => key))
  from guard, json_to_recordset(${GIVEN}) job(task text, key text, payload json, "runAt" timestamptz)`;

const clauses = new Map<PgTable, Record<'insert' | 'upsert' | 'remove', string>>();

function clausesFor(table: PgTable) {
  const known = clauses.get(table);
  if (known) return known;
  const { name, overwrite } = layoutOf(table);
  const insert = `insert into ${name} select given.* from guard, json_populate_recordset(null::${name}, ${GIVEN}) given`;
  const made = {
    insert,
    upsert: `${insert} on conflict (id) do update set ${overwrite}`,
    remove: `delete from ${name} using guard where id = any(array(select json_array_elements_text(${GIVEN})))`,
  };
  clauses.set(table, made);
  return made;
}

export function draftCommit(basis: Commit['basis'], writes: Writes[], jobs: QueuedJob[]): Commit {
  const parts: Commit['parts'] = new Map();
  const add = (clause: string, values: unknown[] = []) =>
    values.length > 0 && parts.set(clause, JSON.stringify(values).slice(1, -1));
  for (const { table, inserts, upserts, deletes } of writes) {
    const [{ insert, upsert, remove }, { encode }] = [clausesFor(table), layoutOf(table)];
    add(insert, inserts?.map(encode));
    add(upsert, upserts?.map(encode));
    add(remove, deletes);
  }
  add(ADD_JOBS, jobs);
  return { basis: basis && { id: basis.id, version: basis.version }, parts };
}

// A team that another process has locked is about to change, so it counts as stale and is not waited for.
// The plan must serve every size: given arrays, Postgres would plan the statement afresh each time, and
// given a plain update, it would keep the scan of all teams that suited it while there were few.
const GUARD = `with held as (
    select team.* from json_to_recordset($1::text::json) basis(id text, version int), lateral (
      select * from teams where id = basis.id and version = basis.version for no key update skip locked) team),
  guard as (select from held having count(*) = $2::int),
  moved as (insert into teams select held.* from held, guard on conflict (id) do update set version = teams.version + 1)`;

/**
 * Writes rows of many tables and queues jobs, for any number of different teams, in a single statement:
 * atomic, and one round trip. If any commits are stale it writes nothing, and returns those.
 */
export async function commitAll(run: RunSql, commits: Commit[]): Promise<Commit[]> {
  const bases = commits.flatMap(({ basis }) => basis ?? []);
  const params: unknown[] = [JSON.stringify(bases), bases.length];
  const used = [...new Set(commits.flatMap(({ parts }) => [...parts.keys()]))].sort();
  const steps = used.map((clause, index) => {
    params.push(`[${commits.flatMap(({ parts }) => parts.get(clause) ?? []).join()}]`);
    const name = clause === ADD_JOBS ? 'queued' : `write${index}`;
    return `, ${name} as (${clause.replace(GIVEN, () => `$${params.length}::text::json`)})`;
  });
  const sql = `${GUARD} ${steps.join('')}
    select array(select id from held) as held ${used.includes(ADD_JOBS) ? 'from queued' : ''}`;
  const { held } = only(await run<{ held: string[] }>(sql, params));
  return commits.filter(({ basis }) => basis && !held.includes(basis.id));
}
