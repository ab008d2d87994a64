import { sql } from 'drizzle-orm';
import { customType, index, integer, pgTable, primaryKey, text } from 'drizzle-orm/pg-core';
import { createdAt, exactJson, prose } from '@/lib/db/columns';
import type { Cite, Origin, Standing, Voucher } from '@/lib/memory/fact';
import type { Finding } from '@/lib/memory/finding';

const tsvector = customType<{ data: string }>({ dataType: () => 'tsvector' });

export const facts = pgTable(
  'facts',
  {
    id: text().primaryKey(),
    position: integer().notNull().generatedAlwaysAsIdentity(),
    repository: prose().notNull(),
    /** The id of its first version. */
    lineage: text().notNull(),
    standing: text().$type<Standing>().notNull(),
    kind: text().$type<Finding['kind']>().notNull(),
    text: prose().notNull(),
    /** Of the project and the wording, so that a duplicate is known. */
    digest: text().notNull(),
    cites: exactJson<Cite[]>().notNull(),
    vouchedBy: text().$type<Voucher>().notNull(),
    /** The run whose work it is about. */
    runId: text(),
    /** Null once it is no longer current, so that no search can find it. */
    words: tsvector(),
    createdAt: createdAt(),
  },
  (fact) => [
    // Every search would read the list of pending entries, and the embedded database has no vacuum to empty it.
    index().using('gin', fact.words).with({ fastupdate: 'off' }),
    index().on(fact.repository, fact.position).where(sql`standing = 'current'`),
    index().on(fact.digest),
    index().on(fact.lineage),
  ],
);

/** How many of a project's facts have held each word. Postgres ranks without knowing which words are rare. */
export const wordCounts = pgTable(
  'word_counts',
  { repository: prose().notNull(), word: text().notNull(), count: integer().notNull() },
  (row) => [primaryKey({ columns: [row.repository, row.word] })],
);

/** What a run has found and is not a fact yet. No agent is ever told of these. */
export const findings = pgTable(
  'findings',
  {
    id: text().primaryKey(),
    position: integer().notNull().generatedAlwaysAsIdentity(),
    repository: prose().notNull(),
    runId: text().notNull(),
    /** A verified result, the owner's leave to correct a fact, or only the reading of its lines from git. */
    awaits: text().$type<'result' | 'owner' | 'filing'>().notNull(),
    /** Whose result it waits for. */
    proposer: prose(),
    finding: exactJson<Finding>().notNull(),
    origin: exactJson<Origin>().notNull(),
    vouchedBy: text().$type<Voucher>().notNull(),
  },
  (row) => [index().on(row.repository, row.awaits)],
);
