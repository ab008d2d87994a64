import { eq, lte, sql } from 'drizzle-orm';
import { refused } from '@/lib/core/problem';
import { type Db, only } from '@/lib/db/db';
import { rateCounts } from '@/lib/db/schema/access';

export interface Limit {
  most: number;
  windowMs: number;
  message: string;
}

/** Counts one try, across every server on the database, or refuses it. Returns a way to take it back. */
export async function countTry(db: Db, key: string, { most, windowMs, message }: Limit) {
  await db.delete(rateCounts).where(lte(rateCounts.endsAt, new Date()));
  const counted = await db
    .insert(rateCounts)
    .values({ key, count: 1, endsAt: new Date(Date.now() + windowMs) })
    .onConflictDoUpdate({ target: rateCounts.key, set: { count: sql`${rateCounts.count} + 1` } })
    .returning();
  if (only(counted).count > most) throw refused(message);
  return async () => {
    await db
      .update(rateCounts)
      .set({ count: sql`${rateCounts.count} - 1` })
      .where(eq(rateCounts.key, key));
  };
}
