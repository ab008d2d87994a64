import { drizzle } from 'drizzle-orm/node-postgres';
import pg from 'pg';
import { log } from '@/lib/core/log';
import { badInput, messageOf } from '@/lib/core/problem';
import { type Database, type Db, DRIZZLE_OPTIONS } from './db';
import { migrateTo, refuseNewerData } from './version';

/** A listening connection sends nothing, so it would never find out that the network had dropped it. */
const PROBES = { keepAlive: true, keepAliveInitialDelayMillis: 30_000 };

/** Drizzle would keep for ever a connection that is lost at `begin`, until the pool had none left. */
function over(pool: pg.Pool): Db {
  const db = drizzle(pool, DRIZZLE_OPTIONS);
  db.transaction = async (work, config) => {
    const client = await pool.connect();
    try {
      return await drizzle(client, DRIZZLE_OPTIONS).transaction(work, config);
    } finally {
      client.release();
    }
  };
  return db;
}

/** A Postgres server, which several processes may share. */
export async function openRemote(url: string, version: number): Promise<Database> {
  const pool = new pg.Pool({ connectionString: url, max: 12, connectionTimeoutMillis: 30_000, ...PROBES });
  // A lost connection fails its query, if it has one, and the pool opens another.
  const lost = (error: Error) => log.warn(`Lost a database connection: ${error.message}`);
  pool.on('error', lost).on('connect', (client) => client.on('error', lost));

  const client = await pool.connect().catch((error) => {
    throw badInput(`Cannot reach Postgres (${messageOf(error)}). Check HEADCOUNT_DATABASE_URL, or unset it.`);
  });
  try {
    // Processes that start together take turns. Closing the connection lets go of the lock.
    await client.query(`select pg_advisory_lock(hashtext('headcount migrations'))`);
    await refuseNewerData(client);
    await migrateTo(drizzle(client), version);
  } finally {
    client.release(true);
  }
  return { db: over(pool), pool, close: () => pool.end() };
}
