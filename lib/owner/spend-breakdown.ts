import { eq, gte, inArray, sql, sum } from 'drizzle-orm';
import { type Money, toUsd } from '@/lib/core/money';
import type { Db } from '@/lib/db/db';
import { charges } from '@/lib/db/schema/ledger';
import { agents, runs, teams } from '@/lib/db/schema/teams';
import { periodStarts } from '@/lib/ledger/period-caps';

const BLIND = 'A blind trial';

/** One pass over the charges, which are joined only once they are summed. The demo's money is not real. */
function spendSince(db: Db, starts: Date[], blindRunIds: string[]) {
  // Read in a subquery below, or Postgres would parse these dates again for every row.
  const thresholds = `{${starts.map((start) => start.toISOString())}}`;
  const summed = db
    .select({
      day: sql<number>`width_bucket(${charges.at}, (select ${thresholds}::text::timestamptz[])) - 1`.as(
        'day',
      ),
      runId: charges.runId,
      spenderId: charges.spenderId,
      model: charges.model,
      amount: sum(charges.amount).as('amount'),
    })
    .from(charges)
    .where(gte(charges.at, starts[0] ?? new Date()))
    .groupBy(sql`1, 2, 3, 4`)
    .as('summed');
  return db
    .select({
      day: summed.day,
      model: summed.model,
      project: teams.project,
      role: agents.role,
      isBlind: inArray(runs.id, blindRunIds).mapWith(Boolean),
      spent: sum(summed.amount).mapWith(Number),
    })
    .from(summed)
    .innerJoin(runs, eq(runs.id, summed.runId))
    .innerJoin(teams, eq(teams.id, runs.teamId))
    .leftJoin(agents, eq(agents.id, summed.spenderId))
    .where(eq(teams.demo, false))
    .groupBy(sql`1, 2, 3, 4, 5`);
}

export async function breakDownSpend(db: Db, days: number, blindRunIds: string[]) {
  const today = periodStarts().daily;
  const starts = Array.from(
    { length: days },
    (_, n) => new Date(today.getFullYear(), today.getMonth(), today.getDate() - days + 1 + n),
  );
  const dates = starts.map((start) => start.toLocaleDateString('en-CA'));
  const rows = await spendSince(db, starts, blindRunIds);

  function totals(nameOf: (row: (typeof rows)[number]) => string, names: string[] = []) {
    const sums = new Map<string, Money>(names.map((name) => [name, 0]));
    for (const row of rows) sums.set(nameOf(row), (sums.get(nameOf(row)) ?? 0) + row.spent);
    return Array.from(sums, ([name, spent]) => ({ name, spentUsd: toUsd(spent) }));
  }
  const ranked = (nameOf: Parameters<typeof totals>[0]) =>
    totals(nameOf).sort((a, b) => b.spentUsd - a.spentUsd);
  return {
    day: totals((row) => dates[row.day] ?? '', dates),
    project: ranked((row) => row.project ?? 'No project'),
    model: ranked((row) => (row.isBlind ? BLIND : row.model)),
    role: ranked((row) => (row.isBlind ? BLIND : (row.role ?? 'planner'))),
  };
}
