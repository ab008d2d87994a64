import { pgTable, text } from 'drizzle-orm/pg-core';
import { createdAt, exactJson, prose } from '@/lib/db/columns';

export const projects = pgTable('projects', {
  id: text().primaryKey(),
  name: prose().notNull(),
  path: prose().notNull().unique(),
  setup: prose(),
  referee: prose(),
  protect: exactJson<string[]>().notNull(),
  /** The owner's own commands: one deploys what was merged, and the other checks it live. */
  deploy: exactJson<{ command: string; check: string }>(),
  createdAt: createdAt(),
});
