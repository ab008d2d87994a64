import { desc, isNotNull } from 'drizzle-orm';
import type { Db } from '@/lib/db/db';
import { mcpServers, notices, webhooks } from '@/lib/db/schema/connections';
import { allProjects } from '@/lib/owner/projects/store';

/** Addresses, commands and variables may hold secrets, so none is shown whole. */
export async function showConnections(db: Db) {
  const [[webhook], [failed], servers, projects] = await Promise.all([
    db.select().from(webhooks),
    db.select().from(notices).where(isNotNull(notices.failure)).orderBy(desc(notices.createdAt)).limit(1),
    db.select().from(mcpServers).orderBy(mcpServers.name),
    allProjects(db),
  ]);
  return {
    webhook: webhook
      ? { host: new URL(webhook.url).host, format: webhook.format, lastFailure: failed?.failure ?? null }
      : null,
    mcpServers: servers.map(({ id, name, repository, address, tools }) => ({
      id,
      name,
      project: projects.find(({ path }) => path === repository)?.name ?? repository,
      where: 'url' in address ? new URL(address.url).host : 'A command on this machine',
      tools: tools.map(({ name, description, safe }) => ({ name, description, safe })),
    })),
  };
}
