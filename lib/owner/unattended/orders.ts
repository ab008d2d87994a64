import { Cron } from 'croner';
import { and, eq, isNull, lte } from 'drizzle-orm';
import { badInput, isProblem, messageOf } from '@/lib/core/problem';
import type { Db } from '@/lib/db/db';
import { orders } from '@/lib/db/schema/standing';
import { runs, teams } from '@/lib/db/schema/teams';
import type { Context } from '@/lib/owner/context';
import { draftRun, submitDraft } from '@/lib/owner/draft';
import { needSchema } from '@/lib/owner/need';

export type Order = typeof orders.$inferSelect;

/** The next time that a five-field cron pattern names, in the server's time zone. */
export function nextTime(schedule: string): Date {
  try {
    // The library's own message would offer six or seven.
    if (!/^\s*(@\w+|\S+(\s+\S+){4})\s*$/.test(schedule)) throw new Error('it does not have five fields');
    const next = new Cron(schedule, { mode: '5-part' }).nextRun();
    if (!next) throw new Error('it names no time to come');
    return next;
  } catch (error) {
    throw badInput(
      `"${schedule}" is no schedule (${messageOf(error)}). Give five cron fields, such as "0 9 * * 1-5".`,
    );
  }
}

const runCalled = async (db: Db, id: string | null) =>
  id ? (await db.select().from(runs).where(eq(runs.id, id)))[0] : undefined;

/** Work is chained so that it can build on what came before, so that must have been merged if it changed anything. */
async function whyNotAfter(db: Db, after: string): Promise<string | null> {
  const [order] = await db.select().from(orders).where(eq(orders.id, after));
  const run = await runCalled(db, order ? order.runId : after);
  if (!run) return order ? 'The need before it has not started.' : 'The need before it was removed.';
  if (run.status !== 'done') return `The run before it is ${run.status}.`;
  return run.commit && run.branch && !run.mergedAs ? 'The work before it has not been merged.' : null;
}

/** Why an order that is due cannot be submitted yet. */
export async function obstacleTo(
  db: Db,
  { after, schedule, runId, repository }: Order,
): Promise<string | null> {
  if (after) return whyNotAfter(db, after);
  if (schedule) return (await runCalled(db, runId))?.endedAt === null ? 'Its last run has not ended.' : null;
  const [live] = await db
    .select({ id: runs.id })
    .from(runs)
    .innerJoin(teams, eq(teams.id, runs.teamId))
    .where(
      and(isNull(runs.endedAt), repository ? eq(teams.repository, repository) : isNull(teams.repository)),
    )
    .limit(1);
  return live ? 'Another run is under way on its project.' : null;
}

async function submit(context: Context, { id, need, schedule }: Order): Promise<void> {
  const { db } = context;
  // Whoever moves its time on has it. The problem stands only if this process dies before it is done.
  const taken = {
    dueAt: schedule ? nextTime(schedule) : null,
    problem: 'It was being submitted, and has no run yet.',
  };
  const won = await db
    .update(orders)
    .set(taken)
    .where(and(eq(orders.id, id), lte(orders.dueAt, new Date())))
    .returning();
  if (won.length === 0) return;
  const outcome = await draftRun(context, needSchema.parse(need))
    .then(async (draft) => ({ runId: await submitDraft(context, draft, { wait: false }), problem: null }))
    .catch((error) => {
      if (!isProblem(error)) throw error;
      return { problem: error.message };
    });
  await db.update(orders).set(outcome).where(eq(orders.id, id));
}

/** Submits the orders whose time has come, oldest first. Each still needs its plan card, or the standing allowance. */
export async function submitDueOrders(context: Context): Promise<void> {
  const due = await context.db
    .select()
    .from(orders)
    .where(lte(orders.dueAt, new Date()))
    .orderBy(orders.createdAt);
  for (const order of due) {
    const isHere = order.machine === null || order.machine === context.machine;
    if (isHere && !(await obstacleTo(context.db, order))) await submit(context, order);
  }
}
