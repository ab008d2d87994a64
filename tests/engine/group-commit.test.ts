import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { eq } from 'drizzle-orm';
import { describe, expect, onTestFinished, test } from 'vitest';
import { draftCommit } from '@/lib/db/commit';
import { GroupCommit } from '@/lib/db/group-commit';
import { openDatabase } from '@/lib/db/open';
import { into } from '@/lib/db/rows';
import { briefings, teams } from '@/lib/db/schema/teams';
import { onPool } from '@/lib/db/statements';
import { DATABASES } from '../support/engine';
import { createTestDatabase } from '../support/postgres';

const IDS = [...'abcdefgh'];

async function openTeams(database: (typeof DATABASES)[number]) {
  const folder = mkdtempSync(path.join(tmpdir(), 'headcount-commits-'));
  const { db, pool, close } = await openDatabase(
    database === 'postgres' ? { url: await createTestDatabase() } : { folder: path.join(folder, 'database') },
  );
  onTestFinished(() => close().then(() => rmSync(folder, { recursive: true })));
  const blank = { name: 'A team', hires: 'ask' as const, allowedHosts: [], demo: false, version: 0 };
  await db.insert(teams).values(IDS.map((id) => ({ ...blank, id })));
  const group = new GroupCommit(onPool(pool));
  return {
    db,
    /** Adds one row, on the strength of a team's version. */
    write: (id: string, row = id, version = 0) =>
      group.write(draftCommit({ id, version }, [into(briefings, [{ id: row, system: '', tools: [] }])], [])),
    rows: async () => (await db.select().from(briefings).orderBy(briefings.id)).map(({ id }) => id).join(''),
    versions: async () =>
      (await db.select().from(teams).orderBy(teams.id)).map(({ version }) => version).join(''),
  };
}

describe.each(DATABASES)('commits that arrive together, on %s', (database) => {
  test('a stale one writes nothing, and the others are each written once', async () => {
    const { write, rows, versions } = await openTeams(database);
    const written = await Promise.all(IDS.map((id) => write(id, id, id === 'e' ? 7 : 0)));
    expect(written).toEqual(IDS.map((id) => id !== 'e'));
    expect([await rows(), await versions()]).toEqual(['abcdfgh', '11110111']);
  });

  test('of two with the same basis, only one is written', async () => {
    const { write, rows, versions } = await openTeams(database);
    const written = await Promise.all([write('a'), write('b'), write('c'), write('c', 'x'), write('d')]);
    expect(written.filter(Boolean)).toHaveLength(4);
    expect([await rows(), await versions()]).toEqual([written[2] ? 'abcd' : 'abdx', '11110000']);
  });

  test('one made while a transaction is open outlasts its rollback', async () => {
    const { db, write, rows } = await openTeams(database);
    let written: Promise<boolean> | undefined;
    const undone = db.transaction(async (tx) => {
      written = write('a');
      await tx.insert(briefings).values({ id: 'z', system: '', tools: [] });
      tx.rollback();
    });
    await expect(undone).rejects.toThrow('Rollback');
    expect([await written, await rows()]).toEqual([true, 'a']);
  });

  test('one that the database refuses fails alone', async () => {
    const { write, rows, versions } = await openTeams(database);
    await write('a');
    // The failed statement may still hold its locks, which makes the others stale for a moment.
    const insist = async (id: string, row: string): Promise<void> =>
      (await write(id, row)) ? undefined : insist(id, row);
    const outcomes = await Promise.allSettled(IDS.slice(1).map((id) => insist(id, id === 'f' ? 'a' : id)));
    expect(IDS.slice(1).filter((_, index) => outcomes[index]!.status === 'rejected')).toEqual(['f']);
    expect([await rows(), await versions()]).toEqual(['abcdegh', '11111011']);
  });
});

test('a team that another process has locked holds up no other', async () => {
  const { db, write, rows } = await openTeams('postgres');
  await db.transaction(async (tx) => {
    await tx.select().from(teams).where(eq(teams.id, 'd')).for('no key update');
    expect(await Promise.all(IDS.map((id) => write(id)))).toEqual(IDS.map((id) => id !== 'd'));
  });
  expect(await rows()).toBe('abcefgh');
});
