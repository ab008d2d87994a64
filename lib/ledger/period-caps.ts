import { and, eq, gte, isNull, ne, notInArray, sql } from 'drizzle-orm';
import type { Money } from '@/lib/core/money';
import { briefTransaction } from '@/lib/db/brief-transaction';
import { type Db, only } from '@/lib/db/db';
import { charges, grants, leases, periodCaps } from '@/lib/db/schema/ledger';
import { runs, teams } from '@/lib/db/schema/teams';

// Daily and monthly caps span runs, and a run's ledger sees only itself. So a run is first granted a
// part of them, and spends only that. What was spent in the period plus what is still granted never
// passes a cap.

export type PeriodCaps = typeof periodCaps.$inferSelect;

/** By the server's own clock and time zone. */
export function periodStarts(now = new Date()): Record<keyof PeriodCaps, Date> {
  const [year, month] = [now.getFullYear(), now.getMonth()];
  return { daily: new Date(year, month, now.getDate()), monthly: new Date(year, month, 1) };
}

export async function readCaps(db: Db): Promise<PeriodCaps> {
  const [caps = { daily: null, monthly: null }] = await db.select().from(periodCaps);
  return caps;
}

export const hasCap = ({ daily, monthly }: PeriodCaps): boolean => daily !== null || monthly !== null;

/** One pass over this month's charges. The demo's money is not real. */
function periodSpend(db: Db) {
  const { daily, monthly } = periodStarts();
  const demoRuns = db
    .select({ id: runs.id })
    .from(runs)
    .innerJoin(teams, eq(teams.id, runs.teamId))
    .where(eq(teams.demo, true));
  return db
    .select({
      daily: sql`coalesce(sum(${charges.amount}) filter (where ${gte(charges.at, daily)}), 0)`
        .mapWith(Number)
        .as('daily'),
      monthly: sql`coalesce(sum(${charges.amount}), 0)`.mapWith(Number).as('monthly'),
    })
    .from(charges)
    .where(and(gte(charges.at, monthly), notInArray(charges.runId, demoRuns)));
}

export const spentInPeriods = async (db: Db): Promise<Record<keyof PeriodCaps, Money>> =>
  only(await periodSpend(db));

/** What the caps leave for one run, and what it has spent, as of one instant. */
export async function roomFor(db: Db, runId: string): Promise<{ room: Money; spent: Money }> {
  const [caps, period] = [await readCaps(db), periodSpend(db).as('period')];
  const others = db
    .select({ sum: sql`coalesce(sum(greatest(0, ${grants.amount} - ${leases.spent})), 0)` })
    .from(grants)
    .innerJoin(leases, eq(leases.id, grants.runId))
    .innerJoin(runs, eq(runs.id, grants.runId))
    .where(and(ne(grants.runId, runId), isNull(runs.endedAt)));
  const used = only(
    await db
      .select({
        daily: period.daily,
        monthly: period.monthly,
        granted: sql`(${others})`.mapWith(Number),
        spent: leases.spent,
      })
      .from(leases)
      .crossJoin(period)
      .where(eq(leases.id, runId)),
  );
  const left = (name: keyof PeriodCaps) => (caps[name] ?? Number.POSITIVE_INFINITY) - used[name];
  return { room: Math.max(0, Math.min(left('daily'), left('monthly')) - used.granted), spent: used.spent };
}

export const raiseGrant = (db: Db, runId: string, amount: Money) =>
  db
    .insert(grants)
    .values({ runId, amount })
    .onConflictDoUpdate({
      target: grants.runId,
      set: { amount: sql`greatest(${grants.amount}, ${amount})` },
    });

/** Runs take turns at this, so that no money is granted twice. */
export const takeGrant = (db: Db, runId: string, wanted: Money): Promise<Money> =>
  briefTransaction(db, async (tx) => {
    await tx.execute(sql`select pg_advisory_xact_lock(hashtext('headcount grants'))`);
    const { room, spent } = await roomFor(tx, runId);
    const amount = Math.min(wanted, spent + room);
    await raiseGrant(tx, runId, amount);
    return amount;
  });

export const writeGrant = (db: Db, runId: string, amount: Money) =>
  db.insert(grants).values({ runId, amount }).onConflictDoUpdate({ target: grants.runId, set: { amount } });

export const dropGrant = (db: Db, runId: string) => db.delete(grants).where(eq(grants.runId, runId));
