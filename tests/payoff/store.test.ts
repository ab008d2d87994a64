import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import fc from 'fast-check';
import { afterAll, beforeAll, beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import type { Database, Db } from '@/lib/db/db';
import { openDatabase } from '@/lib/db/open';
import { payoffWrites } from '@/lib/db/schema/payoff';
import { formatPayoffCsv } from '@/lib/payoff/csv';
import { importPayoff } from '@/lib/payoff/import';
import { payoffReport } from '@/lib/payoff/report';
import { allRows, fromRows, recordRow, recordRows } from '@/lib/payoff/store';
import { createTestDatabase } from '../support/postgres';
import { anyRow } from './arbitraries';
import { file, HEADER, row, tries } from './fixtures';

const folder = mkdtempSync(path.join(tmpdir(), 'headcount-payoff-'));
afterAll(() => rmSync(folder, { recursive: true }));

describe.each([
  ['PGlite', async () => ({ folder })],
  ['Postgres', async () => ({ url: await createTestDatabase() })],
])('on %s', (_, place) => {
  let database: Database;
  let db: Db;

  /** Rows are remembered for each handle, so a new one starts as a new process would. */
  const newHandle = (): Db => Object.create(database.db);
  const add = (bytes: Buffer, preview = false) => importPayoff(db, bytes, { preview });
  const exported = async () => Buffer.from(formatPayoffCsv(await allRows(db)));

  beforeAll(async () => {
    database = await openDatabase(await place());
    return () => database.close();
  });

  beforeEach(async () => {
    db = newHandle();
    await db.delete(payoffWrites);
  });

  test('a row comes back whole, a NUL and half an emoji included', async () => {
    const awkward = row({ taskId: 'a\0b\ud83d', at: new Date(1e12), costUsd: null });
    await recordRow(db, 'key', awkward);
    expect(await allRows(db)).toEqual([awkward]);
  });

  test('a corrected row keeps its place, for a reader old or new', async () => {
    await recordRows(
      db,
      new Map([
        ['a', row()],
        ['b', row({ taskId: 't1' })],
      ]),
    );
    await allRows(db);
    await recordRow(db, 'a', row({ success: false }));
    for (const reader of [db, newHandle()]) {
      expect(await allRows(reader)).toEqual([row({ success: false }), row({ taskId: 't1' })]);
    }
  });

  test('a row is undone with the transaction that wrote it', async () => {
    const failing = db.transaction(async (tx) => {
      await recordRow(tx, 'key', row());
      throw new Error('Undone');
    });
    await expect(failing).rejects.toThrow('Undone');
    expect(await allRows(db)).toEqual([]);
  });

  test('a long log is read whole and in order', async () => {
    const rows = tries(0, 450);
    for (const each of rows) await recordRow(db, each.taskId, each);
    expect(await allRows(db)).toEqual(rows);
  });

  test('a result is kept until the rows change', async () => {
    const counted = fromRows((rows) => ({ count: rows.length }));
    expect(await counted(db)).toBe(await counted(db));
    await recordRow(newHandle(), 'key', row());
    expect(await counted(db)).toEqual({ count: 1 });
  });

  test('a preview says what the import then does, and writes nothing', async () => {
    const bytes = file(HEADER, 'bugfix,t0,solo,small,1,1,1', 'bugfix,t1,solo,small,1,perhaps,1');
    const preview = await add(bytes, true);
    expect(preview).toMatchObject({ added: 1, bad: 1, problems: [{ line: 3 }], sample: [row()] });
    expect(await allRows(db)).toEqual([]);
    expect(await add(bytes)).toEqual({ ...preview, preview: false });
    expect(await allRows(db)).toMatchObject([row()]);
  });

  test('equal lines are separate trials, and a longer file adds only what is new', async () => {
    const line = 'bugfix,t0,solo,small,1,1,1';
    expect(await add(file(HEADER, line, line))).toMatchObject({ added: 2 });
    expect(await add(file(HEADER, line, line, line))).toMatchObject({ added: 1, known: 2 });
    expect(await allRows(db)).toHaveLength(3);
  });

  test('a file that a spreadsheet saved again, with fewer digits, adds nothing', async () => {
    await add(file(HEADER, 'bugfix,t0,solo,small,,1,0.123456789123456'));
    expect(await add(file(HEADER, 'bugfix,t0,Solo,small,1,TRUE,0.123456789'))).toMatchObject({ added: 0 });
  });

  test('two imports of one file at once add it once', async () => {
    const bytes = Buffer.from(formatPayoffCsv(tries(200, 450)));
    await Promise.all([add(bytes), importPayoff(newHandle(), bytes, { preview: false })]);
    expect(await allRows(db)).toHaveLength(450);
  });

  test('an old export does not bring back a verdict that was since corrected', async () => {
    await recordRow(db, 'key', row({ runId: 'run' }));
    const old = await exported();
    await recordRow(db, 'key', row({ runId: 'run', success: false }));
    expect(await add(old)).toMatchObject({ added: 0, known: 1 });
    expect(await allRows(db)).toMatchObject([{ success: false }]);
  });

  test('neither the same file in another order, nor the export, adds a row', async () => {
    await fc.assert(
      fc.asyncProperty(fc.array(anyRow, { maxLength: 5 }), async (rows) => {
        await add(Buffer.from(formatPayoffCsv(rows)));
        expect(await add(Buffer.from(formatPayoffCsv(rows.toReversed())))).toMatchObject({
          added: 0,
          known: rows.length,
        });
        expect(await add(await exported())).toMatchObject({ added: 0, bad: 0 });
      }),
      { seed: 4, numRuns: 40 },
    );
  });

  test('the report opens on the task type with most rows, and follows new rows', async () => {
    expect(await payoffReport(db)).toEqual({ taskTypes: [], selected: null, unvouchedRows: 0 });
    await add(Buffer.from(formatPayoffCsv([row({ taskType: 'tests' }), ...tries(1, 2)])));
    expect((await payoffReport(db)).selected).toMatchObject({ taskType: 'bugfix', rows: 2 });
    expect((await payoffReport(db, 'tests')).selected).toMatchObject({ taskType: 'tests', rows: 1 });
    await expect(payoffReport(db, 'poems')).rejects.toThrow('Choose one of bugfix, tests.');
  });
});

test('a reader misses no row when a slow writer commits after a quick one began', async () => {
  const { db, pool, close } = await openDatabase({ url: await createTestDatabase() });
  onTestFinished(close);
  const waiting = async () =>
    (
      await pool.query(
        "select from pg_stat_activity where wait_event = 'advisory' and datname = current_database()",
      )
    ).rowCount;

  let quick: Promise<void> | undefined;
  await db.transaction(async (tx) => {
    await recordRow(tx, 'slow', row({ taskId: 'slow' }));
    quick = recordRow(db, 'quick', row({ taskId: 'quick' }));
    await expect.poll(waiting, { timeout: 30_000 }).toBe(1);
    expect(await allRows(db)).toEqual([]);
  });
  await quick;
  expect(await allRows(db)).toMatchObject([{ taskId: 'slow' }, { taskId: 'quick' }]);
});
