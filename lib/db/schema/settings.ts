import { pgTable, text } from 'drizzle-orm/pg-core';
import { createdAt, exactJson, prose } from '@/lib/db/columns';

export const settings = pgTable('settings', {
  name: text().primaryKey(),
  value: exactJson<unknown>().notNull(),
});

export const projects = pgTable('projects', {
  id: text().primaryKey(),
  name: prose().notNull(),
  path: prose().notNull().unique(),
  setup: prose(),
  referee: prose(),
  protect: exactJson<string[]>().notNull(),
  createdAt: createdAt(),
});
