import { boolean, index, integer, pgTable, text } from 'drizzle-orm/pg-core';

export const payoffRows = pgTable(
  'payoff_rows',
  {
    key: text().primaryKey(),
    position: integer().notNull().generatedAlwaysAsIdentity(),
    /** The value of `payoffRevision` when the row was last written. */
    revision: integer().notNull(),
    /** The row as JSON. Readers take every row whole, so columns would only slow the load. */
    json: text().notNull(),
  },
  (table) => [index().on(table.revision)],
);

/** A single counter. Writers queue on its lock, so revisions commit in order and none is skipped. */
export const payoffRevision = pgTable('payoff_revision', {
  single: boolean().primaryKey().default(true),
  value: integer().notNull(),
});
