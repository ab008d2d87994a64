import { gt, sql } from 'drizzle-orm';
import type { Db } from '@/lib/db/db';
import { payoffWrites } from '@/lib/db/schema/payoff';
import { isVouchedFor, type PayoffRow } from './row';

const ROWS_A_WRITE = 200;
const WRITES_A_READ = 200;

/** Writes rows by key, all or none. A key that is already there has its row replaced. */
export async function recordRows(db: Db, rows: ReadonlyMap<string, PayoffRow>): Promise<void> {
  if (rows.size === 0) return;
  const entries = [...rows];
  await db.transaction(async (tx) => {
    // Writers take turns, so positions commit in order and a reader that has seen one has missed none before it.
    await tx.execute(sql`select pg_advisory_xact_lock(hashtext('payoff_writes'))`);
    for (let first = 0; first < entries.length; first += ROWS_A_WRITE) {
      await tx
        .insert(payoffWrites)
        .values({ entries: JSON.stringify(entries.slice(first, first + ROWS_A_WRITE)) });
    }
  });
}

export const recordRow = (db: Db, key: string, row: PayoffRow): Promise<void> =>
  recordRows(db, new Map([[key, row]]));

/** The log as far as this process has read it. */
class Reader {
  private position = 0;
  private readonly byKey = new Map<string, PayoffRow>();
  private rows: PayoffRow[] | null = null;
  private turn: Promise<unknown> = Promise.resolve();

  constructor(private readonly db: Db) {}

  /** Callers take turns, so that many at once load the log only once. */
  read(): Promise<PayoffRow[]> {
    const rows = this.turn.then(() => this.catchUp());
    this.turn = rows.catch(() => {});
    return rows;
  }

  private async catchUp(): Promise<PayoffRow[]> {
    const writes = await this.db
      .select()
      .from(payoffWrites)
      .where(gt(payoffWrites.position, this.position))
      .orderBy(payoffWrites.position)
      .limit(WRITES_A_READ);
    for (const { position, entries } of writes) {
      for (const [key, row] of JSON.parse(entries) as [string, PayoffRow][]) {
        row.at &&= new Date(row.at);
        this.byKey.set(key, row);
      }
      this.position = position;
      this.rows = null;
    }
    if (writes.length === WRITES_A_READ) return this.catchUp();
    this.rows ??= [...this.byKey.values()];
    return this.rows;
  }
}

const readers = new WeakMap<Db, Reader>();

/**
 * Every row, in the order first written. The array is shared and stays the same object until a row
 * changes, so do not alter it. Pass the database, not a transaction, which would load all afresh.
 */
export function allRows(db: Db): Promise<PayoffRow[]> {
  const reader = readers.get(db) ?? new Reader(db);
  readers.set(db, reader);
  return reader.read();
}

/** Computes from the rows that are vouched for, and keeps the result until the rows change, in this process or another. */
export function fromRows<T>(compute: (rows: PayoffRow[], leftOut: number) => T): (db: Db) => Promise<T> {
  const results = new WeakMap<PayoffRow[], { value: T }>();
  const computeFrom = (rows: PayoffRow[]) => {
    const vouched = rows.filter(isVouchedFor);
    return { value: compute(vouched, rows.length - vouched.length) };
  };
  return async (db) => {
    const rows = await allRows(db);
    const result = results.get(rows) ?? computeFrom(rows);
    results.set(rows, result);
    return result.value;
  };
}
