import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import type { Database } from '@/lib/db/db';
import { openDatabase } from '@/lib/db/open';
import { searchFacts } from '@/lib/memory/search';
import { insertFacts, retire, writing } from '@/lib/memory/store';
import { createTestDatabase } from '@/tests/support/postgres';

describe.each(['embedded', 'postgres'])('searching memory on %s', (kind) => {
  const folder = mkdtempSync(path.join(tmpdir(), 'headcount-memory-'));
  let database: Database;
  beforeAll(async () => {
    database = await openDatabase(kind === 'embedded' ? { folder } : { url: await createTestDatabase() });
  });
  afterAll(async () => {
    await database.close();
    rmSync(folder, { recursive: true });
  });

  const add = (project: string, texts: string[]) =>
    writing(database.db, project, (tx) =>
      insertFacts(
        tx,
        project,
        texts.map((text) => ({ kind: 'lesson', text, cites: [], vouchedBy: 'owner', runId: null })),
      ),
    );
  const find = async (project: string, query: string) =>
    (await searchFacts(database.db, project, query, 5)).map(({ text }) => text);

  it('finds words by their stem and inside names, in current facts of one project alone', async () => {
    const [, , retired] = await add('/shop', [
      'Invoices are rounded',
      'See src/dueDate.js',
      'Rounding is off',
    ]);
    await add('/blog', ['Invoices are elsewhere']);
    await retire(database.db, retired!, 'superseded');
    expect(await find('/shop', 'rounding an invoice')).toEqual(['Invoices are rounded']);
    expect(await find('/shop', 'the due date')).toEqual(['See src/dueDate.js']);
    expect(await find('/shop', 'the of and')).toEqual([]);
    expect(await find('/empty', 'invoice')).toEqual([]);
  });

  it('takes any text as words, never as a query', async () => {
    await add('/odd', ['Größe \0 zählt \ud83d 日本語']);
    for (const query of [`größe' & !( \\ :* <-> \0 \ud83d`, '日本語', `zählt ${'x'.repeat(100_000)}`])
      expect(await find('/odd', query)).toHaveLength(1);
  });

  it('finds the one fact among many, by a rare word or by common ones together', async () => {
    const crowd = (from: number) =>
      Array.from({ length: 600 }, (_, n) => `The test ${n % 2 ? 'cache' : 'queue'} number n${from + n}`);
    await add('/big', [...crowd(0), 'The test of the ledger', 'The cache feeds the queue', ...crowd(600)]);
    expect((await find('/big', 'test the ledger cache'))[0]).toBe('The test of the ledger');
    expect((await find('/big', 'queue and cache'))[0]).toBe('The cache feeds the queue');
    expect((await find('/big', 'test'))[0]).toBe('The test cache number n1199');
  });
});
