import { eq, isNotNull, isNull, or } from 'drizzle-orm';
import { z } from 'zod';
import { newId } from '@/lib/core/id';
import { badInput, notFound } from '@/lib/core/problem';
import type { Db } from '@/lib/db/db';
import { orders } from '@/lib/db/schema/standing';
import { runs } from '@/lib/db/schema/teams';
import { action, query } from '@/lib/owner/command';
import { draftRun } from '@/lib/owner/draft';
import { id, nothing, required } from '@/lib/owner/fields';
import { needSchema } from '@/lib/owner/need';
import { placeOf } from '@/lib/owner/projects/place';
import { nextTime, obstacleTo } from '@/lib/owner/unattended/orders';

const MOST_WAITING = 500;

async function showOrders(db: Db) {
  const rows = await db
    .select()
    .from(orders)
    .where(or(isNotNull(orders.dueAt), isNull(orders.runId)))
    .orderBy(orders.createdAt);
  const views = rows.map(async (order) => {
    const { id, need, project, after, schedule, dueAt, runId, problem } = order;
    const waitsFor = dueAt && dueAt <= new Date() ? await obstacleTo(db, order) : null;
    return {
      id,
      need: need.need,
      project,
      after,
      schedule,
      dueAt: dueAt?.toISOString() ?? null,
      runId,
      waitsFor,
      problem,
    };
  });
  return Promise.all(views);
}

const isRunOrOrder = async (db: Db, id: string): Promise<boolean> =>
  (await db.$count(runs, eq(runs.id, id))) + (await db.$count(orders, eq(orders.id, id))) > 0;

export const orderCommands = {
  orders: query({
    about: 'The needs that are queued, chained or scheduled, and what each waits for.',
    input: nothing,
    run: ({ db }) => showOrders(db),
  }),

  queue: action({
    about:
      'Submits a need later: once its project has no run going, `after` a run or another order is done and merged, or on a cron `schedule`.',
    input: needSchema.extend({
      after: id.optional(),
      schedule: required('schedule', 'give five cron fields').optional(),
    }),
    async run(context, { after = null, schedule = null, ...need }) {
      const { db, machine } = context;
      if (after && schedule)
        throw badInput('A need either follows another or has a schedule. Give one of the two.');
      if (after && !(await isRunOrOrder(db, after)))
        throw notFound(`There is no run or queued need ${after}.`);
      if ((await db.$count(orders, isNotNull(orders.dueAt))) >= MOST_WAITING) {
        throw badInput(`${MOST_WAITING} needs are waiting already, which is the limit. Remove some first.`);
      }
      // What would be refused later is refused now.
      await draftRun(context, need);
      const { project, repository } = await placeOf(context, need);
      const order = {
        id: newId('order'),
        need,
        project,
        repository: repository?.path ?? null,
        machine,
        after,
        schedule,
      };
      await db.insert(orders).values({ ...order, dueAt: schedule ? nextTime(schedule) : new Date() });
      return { id: order.id };
    },
  }),

  unqueue: action({
    about: 'Removes a queued or scheduled need. Its runs are untouched.',
    input: z.object({ id }),
    async run({ db }, input) {
      const removed = await db.delete(orders).where(eq(orders.id, input.id)).returning();
      if (removed.length === 0) throw notFound(`There is no queued need ${input.id}.`);
      return showOrders(db);
    },
  }),
};
