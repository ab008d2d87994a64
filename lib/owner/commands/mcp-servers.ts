import { and, eq } from 'drizzle-orm';
import { z } from 'zod';
import { newId } from '@/lib/core/id';
import { badInput, notFound } from '@/lib/core/problem';
import { mcpServers } from '@/lib/db/schema/connections';
import { action } from '@/lib/owner/command';
import { showConnections } from '@/lib/owner/connections-view';
import { address, id, required } from '@/lib/owner/fields';
import { projectById } from '@/lib/owner/projects/store';
import { listTools } from '@/lib/tools/mcp-client';

const noSuchServer = (serverId: string) => notFound(`There is no MCP server ${serverId}.`);

export const mcpServerCommands = {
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
