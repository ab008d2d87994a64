import { isNull, sql } from 'drizzle-orm';
import { z } from 'zod';
import { fromUsd, type Money, toUsd } from '@/lib/core/money';
import type { Db } from '@/lib/db/db';
import { periodCaps } from '@/lib/db/schema/ledger';
import { runs } from '@/lib/db/schema/teams';
import { hasCap, readCaps, spentInPeriods } from '@/lib/ledger/period-caps';
import { action, query } from '@/lib/owner/command';
import { nothing, usd } from '@/lib/owner/fields';
import { blindRunIds } from '@/lib/owner/runs/blind-trial';
import { breakDownSpend } from '@/lib/owner/spend-breakdown';
import { returnGrant } from '@/lib/supervisor/money/grants';

const orNull = (amount: Money | null) => (amount === null ? null : toUsd(amount));

async function showSpend(db: Db) {
  const [caps, spent] = await Promise.all([readCaps(db), spentInPeriods(db)]);
  return {
    todayUsd: toUsd(spent.daily),
    monthUsd: toUsd(spent.monthly),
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
    run: async (context, { days }) => breakDownSpend(context.db, days, await blindRunIds(context)),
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
