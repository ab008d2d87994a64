import { pgTable, primaryKey, text } from 'drizzle-orm/pg-core';
import { exactJson, prose } from '@/lib/db/columns';
import type { Block } from '@/lib/model/types';

/** What the owner attached to a need. It is apart from the run, whose row is written often. */
export const attachments = pgTable('attachments', {
  runId: text().primaryKey(),
  blocks: exactJson<Block[]>().notNull(),
});

/** The web pages that a team has really read, against which its citations are checked. */
export const readings = pgTable(
  'readings',
  { teamId: text().notNull(), url: prose().notNull(), reader: text().notNull() },
  (reading) => [primaryKey({ columns: [reading.teamId, reading.url] })],
);
