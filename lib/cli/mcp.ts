import { once } from 'node:events';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { z } from 'zod';
import { needSchema } from '@/lib/owner/need';
import type { RunView } from '@/lib/owner/views';
import { AGENTS_NEED_FIELDS } from '@/lib/server/rights';
import manifest from '@/package.json';
import { call, follow } from './client';
import { actAsAgent } from './connection';

const INSTRUCTIONS =
  'Headcount runs a team of agents on a need, under a spend cap. Only its owner can approve spending or a ' +
  'merge: when a run lists `waitingForOwner`, tell the user, and then call `read_run` again. A report is ' +
  'what an agent claims; `outcome` and `referee` are what Headcount checked.';

/** Under the minute after which clients give up on a tool. */
const MAX_WAIT_SECONDS = 50;

const { shape } = needSchema.pick(AGENTS_NEED_FIELDS);
// Strict, since a `budget` that was dropped in silence would pass for a cap.
const need = z.strictObject({
  ...shape,
  need: shape.need.describe('What is wanted, complete in itself: the team sees nothing else of your task.'),
  repo: shape.repo.describe('The absolute path of a git repository. The team starts from its last commit.'),
  referee: shape.referee.describe('The command that decides success, such as "npm test".'),
  pins: shape.pins.describe('What the planner may not change. `budgetUsd` is the cap to ask the owner for.'),
});
const ofRun = { runId: z.string() };
const readOnly = { readOnlyHint: true };

const reply = (value: unknown) => ({
  content: [{ type: 'text' as const, text: typeof value === 'string' ? value : JSON.stringify(value) }],
});

/** A whole run would fill the parent's context. */
function outline({ id, status, outcome, capUsd, spentUsd, report, referee, mergedAs, ...run }: RunView) {
  return {
    ...{ id, status, outcome, capUsd, spentUsd, report, mergedAs },
    referee: referee && {
      command: referee.command,
      before: referee.before?.result,
      after: referee.after?.result,
      verdict: referee.verdict,
    },
    agents: run.agents.map(({ handle, status, activity }) => ({ handle, status, activity })),
    waitingForOwner: run.cards
      .filter((card) => card.status === 'open')
      .map(({ id, kind, title }) => ({ id, kind, title })),
  };
}

/** Serves a parent agent over stdio until it hangs up. */
export async function serveMcp(): Promise<void> {
  actAsAgent();
  const server = new McpServer(
    { name: 'headcount', version: manifest.version },
    { instructions: INSTRUCTIONS },
  );

  server.registerTool(
    'plan',
    {
      description: 'The team that Headcount would use, with its cost, chance and reasons. Starts nothing.',
      inputSchema: need,
    },
    async (input) => reply(await call('plan', input)),
  );
  server.registerTool(
    'start_run',
    {
      description: 'Submits a need. The run begins once the owner has approved its plan.',
      inputSchema: need,
    },
    async (input) => reply(outline(await call('submit', input))),
  );
  server.registerTool(
    'read_run',
    {
      description: 'Where a run stands, and its result. Waits up to `waitSeconds` while it is running.',
      inputSchema: { ...ofRun, waitSeconds: z.int().min(0).max(MAX_WAIT_SECONDS).default(0) },
      annotations: readOnly,
    },
    async ({ runId, waitSeconds }) => {
      const run = waitSeconds
        ? follow(runId, undefined, { signal: AbortSignal.timeout(waitSeconds * 1000) })
        : call('run', { runId });
      return reply(outline(await run));
    },
  );
  server.registerTool(
    'read_diff',
    {
      description: 'The change that a run made: its files, and a patch.',
      inputSchema: ofRun,
      annotations: readOnly,
    },
    async (input) => reply(await call('diff', input)),
  );
  server.registerTool(
    'read_report',
    {
      description: 'What a run did, what is left and what it spent, as Markdown.',
      inputSchema: ofRun,
      annotations: readOnly,
    },
    async (input) => reply((await call('closingReport', input)).markdown),
  );
  server.registerTool(
    'list_runs',
    { description: 'The twenty newest runs.', annotations: readOnly },
    async () => reply(await call('runs', { limit: 20 })),
  );

  await server.connect(new StdioServerTransport());
  await once(process.stdin, 'end');
}
