import { is, sql } from 'drizzle-orm';
import { NodePgTransaction } from 'drizzle-orm/node-postgres';
import type { Db } from './db';

const LIMIT_SILENCE = sql`set local idle_in_transaction_session_timeout = '10s'`;

/**
 * A transaction whose locks other processes wait for. If this process freezes or is cut off in the middle,
 * the server rolls it back. The embedded database has nobody else to wait, and no other connection to go on with.
 */
export const briefTransaction = <T>(db: Db, work: (tx: Db) => Promise<T>): Promise<T> =>
  db.transaction(async (tx) => {
    if (is(tx, NodePgTransaction)) await tx.execute(LIMIT_SILENCE);
    return work(tx);
  });
