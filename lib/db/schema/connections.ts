import { integer, pgTable, text } from 'drizzle-orm/pg-core';
import { createdAt, exactJson, moment, prose } from '@/lib/db/columns';

/** One row, or none. The address is as secret as the signing key, since Slack takes it as a password. */
export const webhooks = pgTable('webhooks', {
  url: prose().notNull(),
  format: text().$type<'json' | 'ntfy'>().notNull(),
  secret: text().notNull(),
  /** Where the dashboard is, for links. */
  site: prose(),
  createdAt: createdAt(),
});

/** Its id is that of the card or run that it tells of, so each is told of once. */
export const notices = pgTable('notices', {
  id: text().primaryKey(),
  runId: text().notNull(),
  text: prose().notNull(),
  attempts: integer().notNull().default(0),
  /** Null once it has been delivered or given up. */
  dueAt: moment().defaultNow(),
  failure: prose(),
  createdAt: createdAt(),
});

export type McpAddress =
  { command: string; variables: Record<string, string> } | { url: string; headers: Record<string, string> };

export interface McpTool {
  name: string;
  description: string;
  inputSchema: Record<string, unknown>;
  /** The owner lets agents call it with no card. */
  safe: boolean;
}

export const mcpServers = pgTable('mcp_servers', {
  id: text().primaryKey(),
  repository: prose().notNull(),
  name: text().notNull(),
  address: exactJson<McpAddress>().notNull(),
  /** As the server listed them when it was saved. It cannot change what agents are told behind the owner's back. */
  tools: exactJson<McpTool[]>().notNull(),
});
