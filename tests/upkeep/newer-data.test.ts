import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { openDatabase } from '@/lib/db/open';
import { migrateQueue } from '@/lib/db/queue';
import { DATABASES } from '../support/engine';
import { tempDir } from '../support/folder';
import { createTestDatabase } from '../support/postgres';
import { runSql } from './fixtures';

const newFolder = () => path.join(tempDir(), 'database');

test.for(DATABASES)(
  'a newer schema or queue is refused before anything is migrated (%s)',
  async (database) => {
    const where = database === 'postgres' ? { url: await createTestDatabase() } : { folder: newFolder() };
    const { pool, close } = await openDatabase(where);
    await migrateQueue(pool).finally(close);

    await runSql(where, `insert into drizzle.__drizzle_migrations (hash, created_at) values ('later', 9e12)`);
    await expect(openDatabase(where)).rejects.toThrow(/newer version of Headcount.*Upgrade/);

    await runSql(
      where,
      'drop schema drizzle cascade',
      'insert into graphile_worker.migrations (id) values (999)',
    );
    await expect(openDatabase(where)).rejects.toThrow(/newer version of Headcount.*Upgrade/);
    expect(await runSql(where, `select from pg_namespace where nspname = 'drizzle'`)).toEqual([]);
  },
);

test('an embedded database of a later Postgres is refused, with the cure', async () => {
  const folder = newFolder();
  await (await openDatabase({ folder })).close();
  writeFileSync(path.join(folder, 'PG_VERSION'), '99\n');
  const control = readFileSync(path.join(folder, 'global/pg_control'));

  await expect(openDatabase({ folder })).rejects.toThrow(/incompatible.*newer version of Headcount/);
  expect(readFileSync(path.join(folder, 'global/pg_control'))).toEqual(control);
});
