import { doublePrecision, pgTable, text } from 'drizzle-orm/pg-core';
import { createdAt, exactJson, prose } from '@/lib/db/columns';
import type { PackageReferee } from '@/lib/verify/types';
import type { Environment } from '@/lib/workspace/types';

/** Projects that were saved before files could be copied have no `copy`. */
type Settings = Required<Omit<Environment, 'folder' | 'repository' | 'copy'>> & Pick<Environment, 'copy'>;

export const projects = pgTable('projects', {
  id: text().primaryKey(),
  name: prose().notNull(),
  /** Its own folder, in full. */
  path: prose().notNull().unique(),
  /** The same from the top of its repository. Null for the top. */
  folder: prose(),
  /** Where it was cloned from, when `path` is Headcount's own clone. */
  url: prose(),
  /** By which its repository is recognised after a move. Null until it is next saved, if version 0.1 added it. */
  firstCommit: text(),
  /** Holds the credentials, so it never leaves the server whole. */
  environment: exactJson<Settings>().notNull(),
  referee: prose(),
  protect: exactJson<string[]>().notNull(),
  timeoutMinutes: doublePrecision(),
  packages: exactJson<PackageReferee[]>().notNull(),
  /** The owner's own commands: one deploys what was merged, and the other checks it live. */
  deploy: exactJson<{ command: string; check: string }>(),
  createdAt: createdAt(),
});

export type Project = Omit<typeof projects.$inferSelect, 'createdAt'>;
