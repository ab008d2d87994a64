import type { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { refused, rootMessageOf } from '@/lib/core/problem';
import type { McpAddress, McpTool } from '@/lib/db/schema/connections';
import manifest from '@/package.json';

const MOST_TOOLS = 100;

async function transportTo(address: McpAddress, cwd: string) {
  if ('url' in address) {
    const { StreamableHTTPClientTransport } = await import(
      '@modelcontextprotocol/sdk/client/streamableHttp.js'
    );
    return new StreamableHTTPClientTransport(new URL(address.url), {
      requestInit: { headers: address.headers },
    });
  }
  // Beside these variables it gets only a few such as PATH and HOME, so none of Headcount's keys.
  const { StdioClientTransport } = await import('@modelcontextprotocol/sdk/client/stdio.js');
  const args = ['-c', `exec ${address.command}`];
  return new StdioClientTransport({
    command: '/bin/sh',
    args,
    env: address.variables,
    cwd,
    stderr: 'ignore',
  });
}

export interface McpServer {
  name: string;
  address: McpAddress;
  repository: string;
}

/** Connects for one use, so that an idle team keeps no process. */
export async function withServer<T>(
  { name, address, repository }: McpServer,
  use: (client: Client) => Promise<T>,
): Promise<T> {
  const { Client } = await import('@modelcontextprotocol/sdk/client/index.js');
  const client = new Client({ name: manifest.name, version: manifest.version });
  try {
    await client.connect(await transportTo(address, repository));
    return await use(client);
  } catch (error) {
    throw refused(`The MCP server ${name} failed: ${rootMessageOf(error)}`);
  } finally {
    await client.close();
  }
}

export const listTools = (server: McpServer): Promise<Omit<McpTool, 'safe'>[]> =>
  withServer(server, async (client) => {
    const tools: Omit<McpTool, 'safe'>[] = [];
    let cursor: string | undefined;
    do {
      const page = await client.listTools({ cursor });
      tools.push(
        ...page.tools.map(({ name, description = '', inputSchema }) => ({ name, description, inputSchema })),
      );
      if (tools.length > MOST_TOOLS)
        throw new Error(`it has over ${MOST_TOOLS} tools, which every step would pay to read.`);
      cursor = page.tools.length > 0 ? page.nextCursor : undefined;
    } while (cursor);
    return tools;
  });
