import { randomBytes } from 'node:crypto';
import { and, desc, eq, isNotNull } from 'drizzle-orm';
import { z } from 'zod';
import { newId } from '@/lib/core/id';
import { badInput, notFound, refused } from '@/lib/core/problem';
import type { Db } from '@/lib/db/db';
import { mcpServers, notices, webhooks } from '@/lib/db/schema/connections';
import { action, query } from '@/lib/owner/command';
import { id, nothing, oneOf, required } from '@/lib/owner/fields';
import { allProjects, projectById } from '@/lib/owner/projects/store';
import { post } from '@/lib/owner/unattended/notices';
import { listTools } from '@/lib/tools/mcp-client';

const address = (name: string) =>
  z.url({ protocol: /^https?$/, error: `The ${name} starts with http:// or https://.` });
const noSuchServer = (serverId: string) => notFound(`There is no MCP server ${serverId}.`);

/** Addresses, commands and variables may hold secrets, so none is shown whole. */
async function showConnections(db: Db) {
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

export const connectionsCommands = {
  connections: query({
    about: 'The webhook, and the MCP servers whose tools agents have.',
    input: nothing,
    run: ({ db }) => showConnections(db),
  }),

  setWebhook: action({
    about:
      'Posts a trial notice, and if that is taken, sends every later one there. Returns the signing secret, once.',
    input: z.object({
      secretUrl: address('webhook’s address'),
      format: oneOf('format', ['json', 'ntfy']).default('json'),
      site: address('dashboard’s address').optional(),
    }),
    async run({ db }, { secretUrl: url, format, site = null }) {
      const webhook = {
        url,
        format,
        site,
        secret: `whsec_${randomBytes(24).toString('base64')}`,
        createdAt: new Date(),
      };
      const failure = await post(webhook, {
        id: newId('trial'),
        runId: '',
        text: 'Headcount will send its notices here.',
      });
      // A receiver that checks signatures cannot know this secret yet.
      if (failure && !/ 40[13]\.$/.test(failure))
        throw refused(`The webhook was not saved. ${failure} Check its address.`);
      await db.transaction(async (tx) => {
        await tx.delete(webhooks);
        await tx.insert(webhooks).values(webhook);
      });
      return { secret: webhook.secret, failure };
    },
  }),

  removeWebhook: action({
    about: 'Stops sending notices to the webhook.',
    input: nothing,
    async run({ db }) {
      await Promise.all([db.delete(webhooks), db.delete(notices)]);
      return showConnections(db);
    },
  }),

  addMcpServer: action({
    about:
      'Gives a project’s agents the tools of an MCP server, at a `url` or started by a `command`. Each call needs a card until its tool is marked safe.',
    input: z.object({
      projectId: id,
      name: z
        .string()
        .trim()
        .regex(/^[a-z][a-z0-9-]{0,23}$/i, 'Name the server with up to 24 letters, digits and "-".'),
      url: address('server’s address').optional(),
      command: required('command', 'give the one that starts the server').optional(),
      /** Headers for an address, and variables for a command. */
      secrets: z
        .record(z.string().regex(/^[\w-]+$/), z.string().regex(/^[ -~]*$/), 'Give each secret as NAME=value.')
        .default({}),
    }),
    async run({ db }, { projectId, name, url, command, secrets }) {
      const where = url ? { url, headers: secrets } : command && { command, variables: secrets };
      if (!where || (url && command))
        throw badInput('Give the server’s address or its command, and not both.');
      const { path: repository } = await projectById(db, projectId);
      if (
        await db.$count(mcpServers, and(eq(mcpServers.repository, repository), eq(mcpServers.name, name)))
      ) {
        throw badInput(`This project has a server called ${name}. Remove that one, or choose another name.`);
      }
      const server = { name, repository, address: where };
      const tools = (await listTools(server)).map((tool) => ({ ...tool, safe: false }));
      await db.insert(mcpServers).values({ ...server, id: newId('mcp'), tools });
      return showConnections(db);
    },
  }),

  markToolSafe: action({
    about: 'Lets agents call one MCP tool with no card, or takes that back.',
    input: z.object({ id, tool: z.string(), safe: z.boolean() }),
    async run({ db }, { id, tool, safe }) {
      await db.transaction(async (tx) => {
        const [server] = await tx.select().from(mcpServers).where(eq(mcpServers.id, id)).for('update');
        if (!server) throw noSuchServer(id);
        if (!server.tools.some(({ name }) => name === tool))
          throw notFound(`${server.name} has no tool called ${tool}.`);
        const tools = server.tools.map((each) => (each.name === tool ? { ...each, safe } : each));
        await tx.update(mcpServers).set({ tools }).where(eq(mcpServers.id, id));
      });
      return showConnections(db);
    },
  }),

  removeMcpServer: action({
    about: 'Takes a server’s tools away, from agents at work too.',
    input: z.object({ id }),
    async run({ db }, { id }) {
      if ((await db.delete(mcpServers).where(eq(mcpServers.id, id)).returning()).length === 0)
        throw noSuchServer(id);
      return showConnections(db);
    },
  }),
};
