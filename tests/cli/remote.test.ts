import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { expect, onTestFinished, test } from 'vitest';
import { agentTokenOf } from '@/lib/owner/access/secret';
import { bearer, command } from '../server/browser';
import { HEADCOUNT, type Installation, install, latch, PINNED } from '../support/installation';
import { brokenRepository, FIXED, fixesSum } from './broken-repository';

const PINS = { taskType: 'bug-fix', pins: { pattern: 'solo', model: 'claude-sonnet-5-6', budgetUsd: 2 } };

async function parentAgent({ environment }: Installation) {
  const client = new Client({ name: 'parent', version: '1' });
  await client.connect(
    new StdioClientTransport({ command: HEADCOUNT, args: ['mcp'], env: environment as any }),
  );
  onTestFinished(() => client.close());
  const use = async (name: string, input: object) => {
    const { content, isError }: any = await client.callTool({ name, arguments: { ...input } });
    if (isError) throw new Error(content[0].text);
    return JSON.parse(content[0].text);
  };
  return { client, use };
}

test('a parent agent plans, starts and reads a run over MCP, and only the owner approves it', async () => {
  const begin = latch();
  const headcount = await install({ script: (seen) => begin.opened.then(() => fixesSum(seen)) });
  const { client, use } = await parentAgent(headcount);
  const need = { need: 'Fix it', repo: brokenRepository(), referee: 'node --test', ...PINS };
  expect((await client.listTools()).tools.map(({ name }) => name)).toEqual([
    'plan',
    'start_run',
    'read_run',
    'read_diff',
    'read_report',
    'list_runs',
  ]);
  expect(await use('plan', need)).toMatchObject({ pattern: 'solo', budgetUsd: 2 });
  await expect(use('read_run', { runId: 'run_missing' })).rejects.toThrow('run_missing');

  const { id: runId, waitingForOwner } = await use('start_run', need);
  const [{ id: cardId }] = waitingForOwner;
  const { url } = (await headcount.server())!;
  expect((await command(url, bearer(agentTokenOf(headcount.token())), 'approve', { cardId })).status).toBe(
    403,
  );
  expect(headcount.simulator.requests).toEqual([]);

  await headcount.cli(['approve', cardId]);
  expect(await use('read_run', { runId, waitSeconds: 1 })).toMatchObject({ status: 'running' });
  begin.open();
  expect(await use('read_run', { runId, waitSeconds: 50 })).toMatchObject({
    referee: { before: 'fail', after: 'pass' },
    waitingForOwner: [{ kind: 'merge' }],
  });
  await expect(use('start_run', { need: 'Fix it', budget: 1 })).rejects.toThrow(/budget/);
  expect((await use('read_diff', { runId })).patch).toContain(`+${FIXED.trim()}`);
  expect((await headcount.json(['audit', '--run', runId])).value).toMatchObject([
    { command: 'approve', via: 'command line' },
    { command: 'submit', via: 'MCP' },
  ]);
}, 120_000);

test('after login, commands and MCP go to that server and never to a local one', async () => {
  const [there, here] = await Promise.all([install(), install()]);
  const { url, child } = await there.serve();
  const { stdout: token } = await there.cli(['tokens', 'create', 'laptop', '--role', 'owner']);

  expect(await here.cli(['login', url], { input: 'hc_wrong' })).toMatchObject({ exitCode: 1 });
  expect(await here.cli(['login', url])).toMatchObject({ exitCode: 2 });
  expect((await here.cli(['login', 'http://headcount.test'])).stderr).toContain('--allow-http');
  expect((await here.json(['login', url], { input: `\uFEFF${token}\r\n` })).value).toMatchObject({
    url,
    role: 'owner',
  });

  expect((await here.cli(['plan', 'Go', '--repo', '.'])).stderr).toContain('full path on that machine');
  expect((await here.json(['run', 'Answer me', ...PINNED, '--yes'])).value.status).toBe('done');
  await (await parentAgent(here)).use('start_run', { need: 'Answer me too', ...PINS });
  expect((await there.json(['audit'])).value.map(({ via }: any) => via).slice(0, 2)).toEqual([
    'agent token laptop',
    'token laptop',
  ]);

  child.kill('SIGKILL');
  await child;
  expect(await here.cli(['runs'])).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining(`No answer from ${url}`),
  });
  expect(await here.server()).toBeNull();
  await here.cli(['logout']);
  expect((await here.json(['runs'])).value).toEqual([]);
}, 120_000);
