import { and, desc, eq, gte, isNull, type SQL, sql, sum } from 'drizzle-orm';
import type { PgColumn } from 'drizzle-orm/pg-core';
import { z } from 'zod';
import { fromUsd, type Money, toUsd } from '@/lib/core/money';
import type { Db } from '@/lib/db/db';
import { charges, periodCaps } from '@/lib/db/schema/ledger';
import { agents, runs, teams } from '@/lib/db/schema/teams';
import { hasCap, periodStarts, readCaps } from '@/lib/ledger/period-caps';
import { action, query } from '@/lib/owner/command';
import { nothing, usd } from '@/lib/owner/fields';
import { returnGrant } from '@/lib/supervisor/grants';

const QUARTER_HOUR = sql`date_bin('15 minutes', ${charges.at}, 'epoch')`;
const dayOf = (at: Date): string => at.toLocaleDateString('en-CA');
const orNull = (amount: Money | null) => (amount === null ? null : toUsd(amount));

/** Real spend since a time, largest first. The demo's money is not real. */
async function spendBy(
  db: Db,
  since: Date,
  key: SQL | PgColumn,
): Promise<{ name: string; spentUsd: number }[]> {
  const spent = sum(charges.amount).mapWith(Number);
  const rows = await db
    .select({ name: sql<string>`(${key})::text`, spent })
    .from(charges)
    .innerJoin(runs, eq(runs.id, charges.runId))
    .innerJoin(teams, eq(teams.id, runs.teamId))
    .leftJoin(agents, eq(agents.id, charges.spenderId))
    .where(and(gte(charges.at, since), eq(teams.demo, false)))
    .groupBy(sql`1`)
    .orderBy(desc(spent));
  return rows.map(({ name, spent }) => ({ name, spentUsd: toUsd(spent) }));
}

/** Every zone's days are made of whole quarter hours, so the database need not know the server's zone. */
async function spendByDay(db: Db, since: Date): Promise<{ name: string; spentUsd: number }[]> {
  const days = new Map<string, Money>();
  for (const day = new Date(since); day <= new Date(); day.setDate(day.getDate() + 1))
    days.set(dayOf(day), 0);
  for (const { name, spentUsd } of await spendBy(db, since, sql`extract(epoch from ${QUARTER_HOUR})`)) {
    const day = dayOf(new Date(1000 * Number(name)));
    days.set(day, (days.get(day) ?? 0) + fromUsd(spentUsd));
  }
  return Array.from(days, ([name, spent]) => ({ name, spentUsd: toUsd(spent) }));
}

async function showSpend(db: Db) {
  const [caps, days] = await Promise.all([readCaps(db), spendByDay(db, periodStarts().monthly)]);
  return {
    todayUsd: days.at(-1)?.spentUsd ?? 0,
    monthUsd: toUsd(days.reduce((total, day) => total + fromUsd(day.spentUsd), 0)),
    dailyCapUsd: orNull(caps.daily),
    monthlyCapUsd: orNull(caps.monthly),
  };
}

export const spendCommands = {
  spend: query({
    about: 'What all runs have spent today and this month, beside the caps on both.',
    input: nothing,
    run: ({ db }) => showSpend(db),
  }),

  spendBreakdown: query({
    about: 'What all runs have spent in the last `days`, by day, project, model and role.',
    input: z.object({ days: z.int().min(1).max(366).default(30) }),
    async run({ db }, { days }) {
      const since = periodStarts().daily;
      since.setDate(since.getDate() - days + 1);
      const [day, project, model, role] = await Promise.all([
        spendByDay(db, since),
        spendBy(db, since, sql`coalesce(${teams.project}, 'No project')`),
        spendBy(db, since, charges.model),
        spendBy(db, since, sql`coalesce(${agents.role}, 'planner')`),
      ]);
      return { day, project, model, role };
    },
  }),

  setCaps: action({
    about: 'Sets the daily and monthly caps over all runs, those under way included. Null is no cap.',
    input: z.object({ dailyUsd: usd('daily cap').nullable(), monthlyUsd: usd('monthly cap').nullable() }),
    async run({ db, changes }, { dailyUsd, monthlyUsd }) {
      const caps = { daily: dailyUsd && fromUsd(dailyUsd), monthly: monthlyUsd && fromUsd(monthlyUsd) };
      await db.transaction(async (tx) => {
        // A run that is being opened then either sees these caps, or is among those found below.
        await tx.execute(sql`lock table ${periodCaps}`);
        await tx.delete(periodCaps);
        await tx.insert(periodCaps).values(caps);
      });
      for (const { id } of await db.select({ id: runs.id }).from(runs).where(isNull(runs.endedAt))) {
        await changes.change(id, (state) => {
          if (state.team.demo) return;
          state.ledger.releaseAll();
          returnGrant(state);
          if (!hasCap(caps)) state.ledger.setGrant(null);
        });
      }
      return showSpend(db);
    },
  }),
};
