import { pgTable, text } from 'drizzle-orm/pg-core';
import { exactJson } from '@/lib/db/columns';

export const settings = pgTable('settings', {
  name: text().primaryKey(),
  value: exactJson<unknown>().notNull(),
});
