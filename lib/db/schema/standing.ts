import { index, pgTable, text } from 'drizzle-orm/pg-core';
import { createdAt, exactJson, moment, money, prose } from '@/lib/db/columns';

/** Money that the owner has approved once, for any small run on a project. */
export const allowances = pgTable('allowances', {
  id: text().primaryKey(),
  repository: prose().notNull().unique(),
  total: money().notNull(),
  perRun: money().notNull(),
});

export const draws = pgTable(
  'draws',
  { runId: text().primaryKey(), allowanceId: text().notNull(), amount: money().notNull() },
  (draw) => [index().on(draw.allowanceId)],
);

/** A need that is submitted later: when its project is free, after another, or on a schedule. */
export const orders = pgTable('orders', {
  id: text().primaryKey(),
  need: exactJson<{ need: string }>().notNull(),
  project: prose(),
  repository: prose(),
  machine: text(),
  /** A run, or another order. */
  after: text(),
  schedule: prose(),
  /** Null once a single order has been taken up. */
  dueAt: moment(),
  /** Its latest run. */
  runId: text(),
  problem: prose(),
  createdAt: createdAt(),
});
