import { bigserial, index, integer, pgTable, text } from 'drizzle-orm/pg-core';
import { createdAt, exactJson, moment, prose } from '@/lib/db/columns';

export const people = pgTable('people', {
  id: text().primaryKey(),
  name: text().notNull().unique(),
  role: text().$type<'owner' | 'viewer'>().notNull(),
  /** A salt and a hash. */
  password: text(),
  /** Their account with GitHub or an OIDC provider. */
  identity: prose().unique(),
  /** Null until they join, and new each time they use a link. A session carries it, and ends with it. */
  edition: text().unique(),
  createdAt: createdAt(),
});

const person = () => text().references(() => people.id, { onDelete: 'cascade' });

/** One-time links, with which a person chooses how to sign in. */
export const links = pgTable('sign_in_links', {
  digest: text().primaryKey(),
  personId: person().notNull(),
  issuer: person(),
  expiresAt: moment().notNull(),
});

export const tokens = pgTable('api_tokens', {
  id: text().primaryKey(),
  name: text().notNull(),
  role: text().$type<'owner' | 'viewer' | 'agent'>().notNull(),
  digest: text().notNull().unique(),
  /** Of the weaker token that `headcount mcp` derives from this one. */
  agentDigest: text().notNull().unique(),
  /** Null when it was made with a data folder's own token. */
  issuer: person(),
  createdAt: createdAt(),
});

/** What every process on this database must agree on, such as the key of the session cookies. */
export const sharedSecrets = pgTable('shared_secrets', {
  name: text().primaryKey(),
  value: text().notNull(),
});

export const rateCounts = pgTable('rate_counts', {
  key: text().primaryKey(),
  count: integer().notNull(),
  endsAt: moment().notNull(),
});

export const audit = pgTable(
  'audit_log',
  {
    seq: bigserial({ mode: 'number' }).primaryKey(),
    at: createdAt(),
    /** A name and not a reference, so that the entry outlives the person. */
    who: text().notNull(),
    via: text().notNull(),
    command: text().notNull(),
    runId: prose(),
    details: exactJson<Record<string, string | number | boolean>>().notNull(),
    /** `begun` stays only when the process died before the command ended. */
    outcome: text().$type<'begun' | 'done' | 'refused' | 'failed'>().notNull(),
  },
  (entry) => [index().on(entry.runId)],
);
