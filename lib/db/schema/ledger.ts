import { boolean, index, pgTable, text } from 'drizzle-orm/pg-core';
import { createdAt, exactJson, money, prose } from '@/lib/db/columns';
import type { Usage } from '@/lib/model/types';

/** A run's leases form a tree. The root has the run's id, and its ceiling is the cap. */
export const leases = pgTable(
  'leases',
  {
    id: text().primaryKey(),
    runId: text().notNull(),
    parentId: text(),
    /** Null: only the leases above limit it. */
    ceiling: money(),
    /** On a root, while there is a daily or monthly cap: how much of it, spending included, the run has been granted. */
    granted: money(),
    /** How much, spending included, the parent has put by for this lease alone. */
    setAside: money().notNull(),
    /** These three include every lease below. */
    spent: money().notNull(),
    assumed: money().notNull(),
    reserved: money().notNull(),
  },
  (lease) => [index().on(lease.runId)],
);

/** The worst case of a call in flight. Its id is that of the agent or chore that makes the call. */
export const reservations = pgTable(
  'reservations',
  {
    id: text().primaryKey(),
    runId: text().notNull(),
    leaseId: text().notNull(),
    model: prose().notNull(),
    amount: money().notNull(),
  },
  (reservation) => [index().on(reservation.runId)],
);

export const charges = pgTable(
  'charges',
  {
    runId: text().notNull(),
    spenderId: text().notNull(),
    model: prose().notNull(),
    amount: money().notNull(),
    /** The cost is unknown, so the whole reservation was charged. */
    assumed: boolean().notNull(),
    usage: exactJson<Usage>(),
    at: createdAt(),
  },
  (charge) => [index().on(charge.at), index().on(charge.runId)],
);

/** What each run may still draw of the daily and monthly caps is this, less what it has spent. */
export const grants = pgTable('grants', {
  runId: text().primaryKey(),
  amount: money().notNull(),
});

/** One row, or none. */
export const periodCaps = pgTable('period_caps', {
  daily: money(),
  monthly: money(),
});
