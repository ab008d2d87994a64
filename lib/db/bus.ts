import { EventEmitter } from 'node:events';
import type { Pool, PoolClient } from 'pg';
import type { Event } from '@/lib/core/event';
import { newId } from '@/lib/core/id';
import { log } from '@/lib/core/log';

export interface Bus {
  publish(event: Event): void;
  subscribe(listener: (event: Event) => void): () => void;
  close(): void;
}

const CHANNEL = 'headcount';
const GATHER_MS = 20;
const RECONNECT_MS = 1000;

export function localBus(): Bus {
  const emitter = new EventEmitter<{ event: [Event] }>().setMaxListeners(0);
  return {
    publish: (event) => void emitter.emit('event', event),
    subscribe(listener) {
      emitter.on('event', listener);
      return () => void emitter.off('event', listener);
    },
    close: () => void emitter.removeAllListeners(),
  };
}

/** Also reaches the other processes on a Postgres server. Events are hints, so a lost one costs only time. */
export function sharedBus(pool: Pool): Bus {
  const local = localBus();
  const self = newId('process');
  const outbox = new Set<string>();
  let listener: PoolClient | undefined;
  let closed = false;

  // NOTIFY takes a database-wide lock at commit, so it stays out of the commits that cause it.
  function send() {
    const payloads = [...outbox];
    outbox.clear();
    if (closed) return;
    pool
      .query('select pg_notify($1, payload) from unnest($2::text[]) payload', [CHANNEL, payloads])
      .catch((error) => log.warn(error, 'Could not tell other processes of a change'));
  }

  function hangUp() {
    listener?.release(true);
    listener = undefined;
  }

  function listenAgain() {
    hangUp();
    if (!closed) setTimeout(() => listen().catch(listenAgain), RECONNECT_MS).unref();
  }

  async function listen() {
    listener = await pool.connect();
    if (closed) return hangUp();
    listener.once('error', listenAgain).on('notification', ({ payload = '{}' }) => {
      const { from, event }: { from: string; event: Event } = JSON.parse(payload);
      if (from !== self) local.publish(event);
    });
    await listener.query(`listen ${CHANNEL}`);
  }
  listen().catch(listenAgain);

  return {
    subscribe: local.subscribe,
    publish(event) {
      local.publish(event);
      if (event.type === 'text') return;
      if (outbox.size === 0) setTimeout(send, GATHER_MS);
      outbox.add(JSON.stringify({ from: self, event }));
    },
    close() {
      closed = true;
      hangUp();
      local.close();
    },
  };
}
