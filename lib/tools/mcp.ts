import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import { eq } from 'drizzle-orm';
import { digestOf } from '@/lib/core/digest';
import { refused } from '@/lib/core/problem';
import { clip, storable } from '@/lib/core/text';
import type { Db } from '@/lib/db/db';
import { type McpTool, mcpServers } from '@/lib/db/schema/connections';
import { projectPathOf } from '@/lib/supervisor/project';
import type { Team } from '@/lib/supervisor/state/records';
import type { Tool } from '@/lib/supervisor/tool';
import { WITH_COLLEAGUES } from './kits';
import { withServer } from './mcp-client';
import { requireOpenBook } from './open-book';

const RESULT_LENGTH = 30_000;
const CALL_MS = 5 * 60_000;

/** The API takes only short, plain names. A digest keeps two that had to be changed apart. */
function nameOf(server: string, tool: string): string {
  const name = `${server}__${tool}`;
  return /^[\w-]{1,64}$/.test(name)
    ? name
    : `${name.replace(/[^\w-]/g, '_').slice(0, 55)}_${digestOf(name).slice(0, 8)}`;
}

function toolFrom({ id, name: serverName }: typeof mcpServers.$inferSelect, tool: McpTool): Tool {
  const name = nameOf(serverName, tool.name);
  // The API refuses these three at the top of a schema. The server still checks its own input.
  const { oneOf: _one, anyOf: _any, allOf: _all, ...schema } = tool.inputSchema;
  return {
    name,
    // Blind members could meet in whatever a server keeps.
    kits: [...WITH_COLLEAGUES, 'reader'],
    effect: 'writes',
    definition: () => ({
      name,
      description: storable(tool.description),
      input_schema: { ...schema, type: 'object' },
    }),
    activity: () => `Calling ${tool.name} on ${serverName}`,
    async run(input, context) {
      await context.read(requireOpenBook);
      const [server] = await context.services.db.select().from(mcpServers).where(eq(mcpServers.id, id));
      const now = server?.tools.find((each) => each.name === tool.name);
      if (!server || !now) throw refused('The owner has taken this tool away.');
      if (!now.safe && !context.permitted) {
        const card = {
          title: `@${context.agent.handle} wants to call ${tool.name} on ${serverName}`,
          recommendation:
            'Read its input first: the tool acts outside the sandbox. Mark it safe under Connections to end these cards.',
          detail: { kind: 'leave' as const, text: JSON.stringify(input, null, 2) },
        };
        return { card };
      }
      const call = { name: tool.name, arguments: Object(input) };
      const options = { signal: context.signal, timeout: CALL_MS };
      const { content, isError } = (await withServer(server, (client) =>
        client.callTool(call, undefined, options),
      )) as CallToolResult;
      const text = clip(
        content.map((part) => (part.type === 'text' ? part.text : `[${part.type}, not shown]`)).join('\n'),
        RESULT_LENGTH,
      );
      if (isError) throw refused(text);
      return text;
    },
  };
}

export async function connectedTools(db: Db, team: Team): Promise<Tool[]> {
  const repository = await projectPathOf(db, team);
  if (!repository) return [];
  const servers = await db
    .select()
    .from(mcpServers)
    .where(eq(mcpServers.repository, repository))
    .orderBy(mcpServers.name);
  return servers.flatMap((server) => server.tools.map((tool) => toolFrom(server, tool)));
}
