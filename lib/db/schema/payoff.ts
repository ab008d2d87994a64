import { integer, pgTable, text } from 'drizzle-orm/pg-core';

/**
 * A log that only grows: a later write under a row's key corrects it. Readers take every row whole and
 * then only what is new, so a column for each field would slow the load and serve no query.
 */
export const payoffWrites = pgTable('payoff_writes', {
  position: integer().primaryKey().generatedAlwaysAsIdentity(),
  /** A JSON list of `[key, row]`. */
  entries: text().notNull(),
});
