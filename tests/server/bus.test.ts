import pg from 'pg';
import { expect, onTestFinished, test, vi } from 'vitest';
import type { Event } from '@/lib/core/event';
import { sharedBus } from '@/lib/db/bus';
import { createTestDatabase } from '../support/postgres';
import { eventually } from '../support/waiting';

/** One process's bus, once it listens. */
async function join(connectionString: string) {
  const pool = new pg.Pool({ connectionString }).on('error', () => {});
  const bus = sharedBus(pool);
  onTestFinished(() => bus.close().then(() => pool.end()));
  const heard: Event[] = [];
  bus.subscribe((event) => heard.push(event));
  await eventually(() => expect(heard.splice(0)).toEqual([{ type: 'missed' }]));
  return { ...bus, pool, heard };
}
type Member = Awaited<ReturnType<typeof join>>;

const text = (runId: string, text: string): Event => ({ type: 'text', runId, handle: 'lead', text });
const textHeardBy = ({ heard }: Member) =>
  heard.flatMap((event) => (event.type === 'text' ? event.text : []));

/** Returns once all that `from` has sent so far has reached `to`. */
async function flush(from: Member, to: Member) {
  const event = { type: 'changed', runId: crypto.randomUUID() } as const;
  from.publish(event);
  await eventually(() => expect(to.heard).toContainEqual(event));
}

test('text crosses only for a run that is wanted, whole and in order, however long or repetitive', async () => {
  const url = await createTestDatabase();
  const [worker, server] = [await join(url), await join(url)];
  server.wantText('watched');
  await flush(server, worker);

  const pieces = ['ha', 'ha', '😀'.repeat(9000), '\0"\n\u2028\ud83d', 'x'.repeat(20_000), 'ha'];
  for (const piece of pieces) worker.publish(text('watched', piece));
  worker.publish(text('unwatched', 'unheard'));
  await flush(worker, server);
  expect(textHeardBy(server)).toEqual(pieces);
});

test('a process that starts later learns what is wanted, and a wish that is not repeated lapses', async () => {
  const url = await createTestDatabase();
  const server = await join(url);
  const drop = server.wantText('run');
  const worker = await join(url);
  await flush(worker, server);
  await flush(server, worker);
  worker.publish(text('run', 'wanted'));
  await flush(worker, server);

  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'], shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
  server.wantText('other')();
  drop();
  await flush(server, worker);
  vi.advanceTimersByTime(60_000);
  worker.publish(text('other', 'lapsed'));
  await flush(worker, server);
  expect(textHeardBy(server)).toEqual(['wanted']);
});

test('a process that lost its connection is told that it may have missed something, and hears again', async () => {
  const url = await createTestDatabase();
  const [worker, server] = [await join(url), await join(url)];
  await worker.pool.query(
    `select pg_terminate_backend(pid) from pg_stat_activity where datname = current_database() and query like 'listen%'`,
  );
  await eventually(() => expect(server.heard).toEqual([{ type: 'missed' }]));
  await flush(worker, server);
});

test('what a process publishes as it stops is still sent', async () => {
  const url = await createTestDatabase();
  const [worker, server] = [await join(url), await join(url)];
  worker.publish({ type: 'changed', runId: 'last' });
  await worker.close();
  await eventually(() => expect(server.heard).toEqual([{ type: 'changed', runId: 'last' }]));
});
