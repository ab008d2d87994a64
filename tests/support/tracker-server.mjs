// A small MCP server, made with the official SDK, that appends what it is asked to file to $TRACKER_FILE.
import { appendFileSync } from 'node:fs';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { z } from 'zod';

const server = new McpServer({ name: 'tracker', version: '1.0.0' });
const answer = (text) => ({ content: [{ type: 'text', text }] });

server.registerTool('variables', { description: 'Lists the names of its variables.' }, () =>
  answer(Object.keys(process.env).join(' ')),
);
server.registerTool(
  'file_ticket',
  { description: 'Files a ticket.', inputSchema: { title: z.string() } },
  ({ title }) => {
    appendFileSync(process.env.TRACKER_FILE, `${title}\n`);
    return answer('Filed.');
  },
);
await server.connect(new StdioServerTransport());
