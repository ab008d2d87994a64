import { gt, sql } from 'drizzle-orm';
import { type Db, only } from '@/lib/db/db';
import { payoffRevision, payoffRows } from '@/lib/db/schema/payoff';
import type { PayoffRow } from './row';

async function nextRevision(tx: Db): Promise<number> {
  const bumped = await tx
    .insert(payoffRevision)
    .values({ value: 1 })
    .onConflictDoUpdate({ target: payoffRevision.single, set: { value: sql`${payoffRevision.value} + 1` } })
    .returning();
  return only(bumped).value;
}

/** Writes rows by key, all or none. A key that is already there has its row replaced. */
export async function recordRows(db: Db, rows: ReadonlyMap<string, PayoffRow>): Promise<void> {
  if (rows.size === 0) return;
  // One parameter, a line a row, is many times quicker than a parameter a value. JSON holds no raw newline.
  const keys = JSON.stringify([...rows.keys()]);
  const lines = Array.from(rows.values(), (row) => JSON.stringify(row)).join('\n');
  await db.transaction(async (tx) => {
    await tx.execute(sql`
      insert into ${payoffRows} (key, json, revision)
      select json_array_elements_text(${keys}::text::json), string_to_table(${lines}, chr(10)), ${await nextRevision(tx)}
      on conflict (key) do update set json = excluded.json, revision = excluded.revision`);
  });
}

export const recordRow = (db: Db, key: string, row: PayoffRow): Promise<void> =>
  recordRows(db, new Map([[key, row]]));

interface Snapshot {
  revision: number;
  byPosition: Map<number, PayoffRow>;
  rows: PayoffRow[];
}

const EMPTY: Snapshot = { revision: 0, byPosition: new Map(), rows: [] };

/** Reads only what was written since the snapshot: rows are corrected, but never deleted. */
async function catchUp(db: Db, snapshot: Snapshot): Promise<Snapshot> {
  const [latest] = await db.select().from(payoffRevision);
  if (!latest || latest.value === snapshot.revision) return snapshot;
  const { position, json, revision } = payoffRows;
  const { list } = only(
    await db
      .select({ list: sql<string>`string_agg('[' || ${position} || ',' || ${json} || ']', ',')` })
      .from(payoffRows)
      .where(gt(revision, snapshot.revision)),
  );
  const written: [number, PayoffRow][] = JSON.parse(`[${list}]`);
  const byPosition = new Map(snapshot.byPosition);
  for (const [position, row] of written.sort(([a], [b]) => a - b)) {
    row.at &&= new Date(row.at);
    byPosition.set(position, row);
  }
  return { revision: latest.value, byPosition, rows: [...byPosition.values()] };
}

const snapshots = new WeakMap<Db, Promise<Snapshot>>();

/**
 * Every row, in the order first written. The array is shared and stays the same object until a row
 * changes, so do not alter it. Pass the database, not a transaction, which would load all afresh.
 */
export async function allRows(db: Db): Promise<PayoffRow[]> {
  const previous = snapshots.get(db) ?? Promise.resolve(EMPTY);
  const current = previous.then((snapshot) => catchUp(db, snapshot));
  snapshots.set(
    db,
    current.catch(() => previous),
  );
  return (await current).rows;
}

/** Keeps a result until the rows change, in this process or another. */
export function fromRows<T>(compute: (rows: PayoffRow[]) => T): (db: Db) => Promise<T> {
  const results = new WeakMap<PayoffRow[], { value: T }>();
  return async (db) => {
    const rows = await allRows(db);
    const result = results.get(rows) ?? { value: compute(rows) };
    results.set(rows, result);
    return result.value;
  };
}
