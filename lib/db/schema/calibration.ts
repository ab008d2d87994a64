import { bigint, boolean, pgTable, primaryKey, real, text } from 'drizzle-orm/pg-core';
import type { Drop } from '@/lib/calibration/drops';
import { exactJson, prose } from '@/lib/db/columns';
import type { Referee } from '@/lib/verify/types';

/** How a repository's commits were checked. Its tasks are run the same way. */
export const taskSearches = pgTable('task_searches', {
  repository: prose().primaryKey(),
  referee: exactJson<Referee>().notNull(),
  /** In place of the project's. Empty is none. */
  setup: prose(),
});

/** Each commit that a search has looked at. Its verdict is saved as soon as it is known. */
export const minedCommits = pgTable(
  'mined_commits',
  {
    repository: prose().notNull(),
    commit: text().notNull(),
    parent: text().notNull(),
    /** When it was committed, in seconds. */
    time: bigint({ mode: 'number' }).notNull(),
    need: prose().notNull(),
    tests: exactJson<string[]>().notNull(),
    verdict: text().$type<'pending' | 'kept' | Drop>().notNull(),
    /** The end of what the tests printed, when that explains the verdict. */
    output: prose(),
    seconds: real().notNull().default(0),
    droppedByOwner: boolean().notNull().default(false),
  },
  (row) => [primaryKey({ columns: [row.repository, row.commit] })],
);

export type MinedCommit = typeof minedCommits.$inferSelect;

/** A revert corrects a run's row once, so that the owner's later verdict stands. */
export const revertedRuns = pgTable('reverted_runs', {
  runId: text().primaryKey(),
  revertedBy: text().notNull(),
});
