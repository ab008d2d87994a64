import { sql } from 'drizzle-orm';
import { expect, onTestFinished, test } from 'vitest';
import { openRemote } from '@/lib/db/remote';
import { ALL_PATTERNS } from '@/lib/patterns/patterns';
import { Changes } from '@/lib/supervisor/state/changes';
import { say } from '@/simulator/moves';
import { startEngine } from '../support/engine';
import { createTestDatabase } from '../support/postgres';

test('a connection that is lost as a transaction begins gives up its place in the pool', async () => {
  const { db, pool, close } = await openRemote(await createTestDatabase());
  pool.once('acquire', (client) => Reflect.get(client, 'connection').stream.destroy());
  await expect(db.transaction((tx) => tx.execute(sql`select 1`))).rejects.toThrow();
  expect(pool.totalCount).toBe(pool.idleCount);
  await close();
});

test('a process that freezes while it has a team locked loses the lock, and writes nothing', async () => {
  const headcount = await startEngine({ script: () => say('Done.') });
  const { id: runId, teamId } = await headcount.run();
  const database = await openRemote(headcount.options.databaseUrl!);
  let thaw = () => {};
  onTestFinished(() => {
    thaw();
    return database.close();
  });

  let change: Promise<void> | undefined;
  await new Promise<void>((frozen) => {
    change = new Changes(database, ALL_PATTERNS, () => {}).change(runId, (state) => {
      state.log('lead', 'owner', 'note', 'From the frozen process');
      state.outbox.extras.push(
        () =>
          new Promise<void>((resolve) => {
            thaw = resolve;
            frozen();
          }),
      );
    });
  });
  await headcount.owner.setHires({ teamId, hires: 'auto' });

  thaw();
  await expect(change).rejects.toThrow();
  expect(JSON.stringify((await headcount.show(runId)).traffic)).not.toContain('frozen');
});
