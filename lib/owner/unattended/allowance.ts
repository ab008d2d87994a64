import { eq, sql } from 'drizzle-orm';
import { formatMoney, fromUsd, type Money } from '@/lib/core/money';
import { HEADCOUNT, OWNER } from '@/lib/core/words';
import { type Db, only } from '@/lib/db/db';
import { leases } from '@/lib/db/schema/ledger';
import { allowances, draws } from '@/lib/db/schema/standing';
import { runs } from '@/lib/db/schema/teams';
import type { Context } from '@/lib/owner/context';
import { answerCard } from '@/lib/supervisor/cards/answers';
import { openCards } from '@/lib/supervisor/cards/cards';
import { projectPathOf } from '@/lib/supervisor/project';
import type { Run } from '@/lib/supervisor/state/records';

/** A live run counts for its whole cap, and an ended one for what it spent of that. */
export async function usedOf(db: Db, allowanceId: string): Promise<Money> {
  const each = sql`case when ${runs.endedAt} is null then ${draws.amount} else least(${draws.amount}, ${leases.spent}) end`;
  const rows = await db
    .select({ used: sql`coalesce(sum(${each}), 0)`.mapWith(Number) })
    .from(draws)
    .innerJoin(runs, eq(runs.id, draws.runId))
    .innerJoin(leases, eq(leases.id, draws.runId))
    .where(eq(draws.allowanceId, allowanceId));
  return only(rows).used;
}

/** The planner's own cap is generous, so a job that is expected to cost half the limit is small too. */
function capWithin({ plan, request }: Run, perRun: Money): Money | null {
  const cap = fromUsd(plan.budgetUsd);
  if (cap <= perRun) return cap;
  return request.pins.budgetUsd === undefined && 2 * fromUsd(plan.expectedCostUsd) <= perRun ? perRun : null;
}

/** Approves a run's plan card if its project's standing allowance covers it. Otherwise the card stays for the owner. */
export async function startIfAllowed({ db, changes }: Context, runId: string): Promise<void> {
  const { team, run, card, spent } = await changes.read(runId, (state) => ({
    team: state.team,
    run: { ...state.run },
    card: openCards(state, 'plan')[0],
    spent: state.ledger.root.spent,
  }));
  const repository = await projectPathOf(db, team);
  if (!card || !repository || run.options !== null) return;

  const amount = await db.transaction(async (tx) => {
    const [allowance] = await tx
      .select()
      .from(allowances)
      .where(eq(allowances.repository, repository))
      .for('update');
    const cap = allowance && capWithin(run, allowance.perRun);
    if (!cap || cap < spent || cap > allowance.total - (await usedOf(tx, allowance.id))) return null;
    await tx.insert(draws).values({ runId, allowanceId: allowance.id, amount: cap });
    return cap;
  });
  if (amount === null) return;
  await changes.change(runId, (state) => {
    const current = state.cards.get(card.id);
    if (current.status !== 'open') return;
    answerCard(state, current, { status: 'approved', amount, text: 'Covered by the standing allowance.' });
    state.log(
      HEADCOUNT,
      OWNER,
      'note',
      `Started under the project’s standing allowance, with a cap of ${formatMoney(amount)}.`,
    );
  });
}
