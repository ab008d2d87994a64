import { EventEmitter } from 'node:events';
import { fsyncSync, mkdirSync } from 'node:fs';
import { PGlite } from '@electric-sql/pglite';
import { drizzle } from 'drizzle-orm/pglite';
import { migrate } from 'drizzle-orm/pglite/migrator';
import type { Pool, QueryConfig } from 'pg';
import { type Database, DRIZZLE_OPTIONS, MIGRATIONS } from './db';

/** Postgres inside this process. PGlite takes no lock, so the caller must be alone with the folder. */
export async function openEmbedded(folder: string): Promise<Database> {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const pglite = await PGlite.create(folder, {
    startParams: [
      ...PGlite.defaultStartParams.filter((param) => param !== '-F'),
      ...['-c', 'wal_sync_method=fsync', '-c', 'shared_buffers=16MB'],
    ],
  });
  syncToDisk(pglite);
  const db = drizzle(pglite, DRIZZLE_OPTIONS);
  await migrate(db, MIGRATIONS);
  return { db, pool: asPool(pglite), close: () => pglite.close() };
}

interface HostFileSystem {
  NODEFS: { stream_ops: { fsync?(stream: { nfd?: number }): number } };
}

/** PGlite's files have no `fsync`, so without this a commit would not survive a power cut. */
function syncToDisk(pglite: PGlite): void {
  const { NODEFS } = pglite.Module as unknown as HostFileSystem;
  NODEFS.stream_ops.fsync = ({ nfd }) => {
    if (nfd !== undefined) fsyncSync(nfd);
    return 0;
  };
}

/** As much of a `pg.Pool` as graphile-worker uses. */
function asPool(pglite: PGlite): Pool {
  async function query(request: string | QueryConfig, params?: unknown[]) {
    const { text, values = params } = typeof request === 'string' ? { text: request } : request;
    return values?.length ? pglite.query(text, values) : (await pglite.exec(text)).at(-1);
  }
  const release = () => {};
  const client = Object.assign(new EventEmitter(), { query, release });
  pglite.onNotification((channel, payload) => client.emit('notification', { channel, payload }));

  async function connect(callback?: (error: undefined, client: unknown, release: () => void) => void) {
    callback?.(undefined, client, release);
    return client;
  }
  const pool = Object.assign(new EventEmitter(), { query, connect });
  // It warns about pools that lack these two.
  pool.on('error', release).on('connect', release);
  return pool as unknown as Pool;
}
