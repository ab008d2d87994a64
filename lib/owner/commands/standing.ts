import { eq, isNotNull, isNull, or } from 'drizzle-orm';
import { z } from 'zod';
import { newId } from '@/lib/core/id';
import { fromUsd, toUsd } from '@/lib/core/money';
import { badInput, notFound } from '@/lib/core/problem';
import type { Db } from '@/lib/db/db';
import { allowances, orders } from '@/lib/db/schema/standing';
import { runs } from '@/lib/db/schema/teams';
import { action, query } from '@/lib/owner/command';
import { draftRun } from '@/lib/owner/draft';
import { id, nothing, required, usd } from '@/lib/owner/fields';
import { needSchema } from '@/lib/owner/need';
import { placeOf } from '@/lib/owner/projects/place';
import { allProjects, projectById } from '@/lib/owner/projects/store';
import { usedOf } from '@/lib/owner/unattended/allowance';
import { nextTime, obstacleTo } from '@/lib/owner/unattended/orders';

const MOST_WAITING = 500;

async function showAllowances(db: Db) {
  const granted = await db.select().from(allowances);
  const views = (await allProjects(db)).map(async ({ id: projectId, name, path }) => {
    const row = granted.find(({ repository }) => repository === path);
    const allowance = row && {
      totalUsd: toUsd(row.total),
      perRunUsd: toUsd(row.perRun),
      usedUsd: toUsd(await usedOf(db, row.id)),
    };
    return { projectId, name, allowance: allowance ?? null };
  });
  return Promise.all(views);
}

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

export const standingCommands = {
  allowances: query({
    about: 'Each project’s standing allowance, and how much of it is used.',
    input: nothing,
    run: ({ db }) => showAllowances(db),
  }),

  setAllowance: action({
    about:
      'Approves an amount once for a project, in place of what was left. Runs within its limit then start with no plan card. Null ends it.',
    input: z.object({
      projectId: id,
      allowance: z
        .object({ totalUsd: usd('allowance'), perRunUsd: usd('limit for a run') })
        .refine(
          ({ totalUsd, perRunUsd }) => perRunUsd <= totalUsd,
          'The limit for a run cannot be more than the allowance.',
        )
        .nullable(),
    }),
    async run({ db }, { projectId, allowance }) {
      const { path: repository } = await projectById(db, projectId);
      await db.transaction(async (tx) => {
        await tx.delete(allowances).where(eq(allowances.repository, repository));
        if (!allowance) return;
        const [total, perRun] = [fromUsd(allowance.totalUsd), fromUsd(allowance.perRunUsd)];
        await tx.insert(allowances).values({ id: newId('allowance'), repository, total, perRun });
      });
      return showAllowances(db);
    },
  }),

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
      if (
        after &&
        (await db.$count(runs, eq(runs.id, after))) + (await db.$count(orders, eq(orders.id, after))) === 0
      ) {
        throw notFound(`There is no run or queued need ${after}.`);
      }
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
