import { existsSync } from 'node:fs';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { type SQL, sql } from 'drizzle-orm';
import { badInput } from '@/lib/core/problem';
import type { Db } from '@/lib/db/db';
import type { Manifest } from './archive';
import { allTables, type Table } from './schema';

// A table is a folder of numbered JSON lists. Postgres writes and reads them, so no value passes through
// JavaScript's types, and only one list is in memory at a time.

const LIST_BYTES = 512 * 1024;
const ROWS_SIZED_AT_ONCE = 2000;

const listFile = (dir: string, { name }: Table, index: number) => path.join(dir, name, `${index}.json`);

async function select<Row>(db: Db, query: SQL): Promise<Row[]> {
  return ((await db.execute(query)) as { rows: Row[] }).rows;
}

/** Where the table's rows lie, in groups of bounded size. One row may be megabytes, so a count would not do. */
async function* groupsOf(tx: Db, { name, columns }: Table): AsyncGenerator<string[]> {
  const lengths = columns
    .filter(({ type }) => type === 'text' || type === 'bytea')
    .map((column) => sql` + coalesce(octet_length(${sql.identifier(column.name)}), 0)`);
  const size = sql`${sql.raw(String(columns.length * 30))}${sql.join(lengths)}`;
  await tx.execute(
    sql`declare sizes no scroll cursor for select ctid::text as place, ${size} as size from ${sql.identifier(name)}`,
  );
  let [group, bytes]: [string[], number] = [[], 0];
  for (;;) {
    const fetch = sql.raw(`fetch ${ROWS_SIZED_AT_ONCE} from sizes`);
    const rows = await select<{ place: string; size: number }>(tx, fetch);
    if (rows.length === 0) break;
    for (const row of rows) {
      group.push(row.place);
      bytes += row.size;
      if (bytes < LIST_BYTES) continue;
      yield group;
      [group, bytes] = [[], 0];
    }
  }
  if (group.length > 0) yield group;
  await tx.execute(sql`close sizes`);
}

async function dumpTable(tx: Db, table: Table, dir: string): Promise<number> {
  await mkdir(path.join(dir, table.name), { recursive: true });
  // Or the planner would read a whole table of middling size for each group.
  await tx.execute(sql`set local enable_seqscan = off`);
  let [index, count] = [0, 0];
  for await (const group of groupsOf(tx, table)) {
    const places = `{"${group.join('","')}"}`;
    const [found] = await select<{ list: string }>(
      tx,
      sql`select json_agg(whole.*)::text as list from ${sql.identifier(table.name)} whole
          where ctid = any(${places}::text::tid[])`,
    );
    await writeFile(listFile(dir, table, index++), found?.list ?? '');
    count += group.length;
  }
  return count;
}

/** Returns the number of rows in each table. The transaction must keep one snapshot throughout. */
export async function dumpTables(tx: Db, dir: string): Promise<Manifest['rows']> {
  const rows: Manifest['rows'] = {};
  for (const table of allTables()) rows[table.name] = await dumpTable(tx, table, dir);
  return rows;
}

/** Replaces the table's rows, and returns how many it then has. */
async function loadTable(tx: Db, table: Table, dir: string): Promise<number> {
  const name = sql.identifier(table.name);
  const columns = sql.join(
    table.columns.map((column) => sql.identifier(column.name)),
    sql`, `,
  );
  await tx.execute(sql`delete from ${name}`);
  for (let index = 0; existsSync(listFile(dir, table, index)); index++) {
    const list = await readFile(listFile(dir, table, index), 'utf8');
    await tx.execute(sql`insert into ${name} (${columns}) overriding system value
      select ${columns} from json_populate_recordset(null::${name}, ${list}::text::json)`);
  }
  for (const counter of table.columns.filter(({ identity, type }) => identity || type.endsWith('serial'))) {
    await tx.execute(sql`select setval(pg_get_serial_sequence(${table.name}, ${counter.name}),
      max(${sql.identifier(counter.name)})) from ${name}`);
  }
  await tx.execute(sql`analyze ${name}`);
  return tx.$count(sql`${name}`);
}

/** The database must be at the manifest's schema. */
export async function loadTables(tx: Db, { schema, rows }: Manifest, dir: string): Promise<void> {
  for (const table of allTables(schema)) {
    if ((await loadTable(tx, table, dir)) !== rows[table.name])
      throw badInput(`The backup lacks some rows of ${table.name}. Nothing was changed. Use another copy.`);
  }
}

export const hasRows = async (db: Db, { name }: Table): Promise<boolean> =>
  (await select(db, sql`select 1 from ${sql.identifier(name)} limit 1`)).length > 0;
