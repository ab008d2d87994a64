import { createHmac } from 'node:crypto';
import { readFileSync } from 'node:fs';
import type { IncomingHttpHeaders } from 'node:http';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { packagePath } from '@/lib/core/package-path';
import { orders } from '@/lib/db/schema/standing';
import { say, use } from '@/simulator/moves';
import { cast, eventually, openCard, SONNET, startEngine } from '../support/engine';
import { serve } from '../support/http';
import { latch } from '../support/installation';
import { bash, brokenRepository, write } from './fixtures';

const small = (budgetUsd: number) =>
  ({ taskType: 'test', pins: { pattern: 'solo', model: SONNET, budgetUsd } }) as const;

describe('a standing allowance', () => {
  test('starts runs within its limit until it is used up, and gets back what they leave', async () => {
    const go = latch();
    const headcount = await startEngine({ script: () => go.opened.then(() => say('Done.')) });
    const { id: projectId } = await headcount.owner.saveProject({ path: brokenRepository() });
    await headcount.owner.setAllowance({ projectId, allowance: { totalUsd: 2.5, perRunUsd: 1 } });
    const submit = (budgetUsd: number) =>
      headcount.owner.submit({ need: 'Go.', projectId, ...small(budgetUsd) });

    expect((await submit(1.01)).status).toBe('waiting');
    const three = await Promise.all([submit(1), submit(1), submit(1)]);
    expect(three.map(({ status }) => status).sort()).toEqual(['running', 'running', 'waiting']);
    go.open();
    await Promise.all(three.map(({ id }) => headcount.settled(id)));
    expect((await headcount.owner.allowances({}))[0]!.allowance!.usedUsd).toBe(headcount.simulator.billUsd());

    const done = three.find(({ status }) => status === 'running')!;
    await headcount.owner.setAllowance({ projectId, allowance: { totalUsd: 5, perRunUsd: 5 } });
    const followUp = await headcount.owner.send({ runId: done.id, handle: 'lead', text: 'More.' });
    expect((await headcount.settled(followUp.id)).status).toBe('done');
  });

  test('lets a chain run unattended, but each merge still asks and the next need waits for it', async () => {
    const headcount = await startEngine({
      script: ({ step, firstText }) =>
        step > 0
          ? say('Done.')
          : firstText.startsWith('First')
            ? write('first.txt', 'from the first')
            : bash('cat first.txt'),
    });
    const { owner } = headcount;
    const { id: projectId } = await owner.saveProject({ path: brokenRepository() });
    await owner.setAllowance({ projectId, allowance: { totalUsd: 5, perRunUsd: 1 } });
    const first = await owner.queue({ need: 'First.', projectId, ...small(1) });
    await owner.queue({ need: 'Second.', projectId, after: first.id, ...small(1) });

    const merge = await eventually(
      async () => (await owner.cards({})).find(({ kind }) => kind === 'merge') ?? Promise.reject(),
    );
    expect(await owner.orders({})).toMatchObject([
      { need: 'Second.', waitsFor: 'The run before it is waiting.' },
    ]);
    await owner.approve({ cardId: merge.id });
    await eventually(() => expect(headcount.simulator.requests.at(-1)!.lastText).toBe('from the first'));
  });
});

test('a scheduled need is submitted when it is due, with a plan card where there is no allowance', async () => {
  const headcount = await startEngine({ database: 'embedded', script: () => say('Done.') });
  const { owner } = headcount;
  await expect(owner.queue({ need: 'Tidy.', schedule: 'every day' })).rejects.toThrow('five cron fields');
  await owner.queue({ need: 'Tidy.', schedule: '0 9 1 1 *', ...small(1) });
  await headcount.engine.db.update(orders).set({ dueAt: new Date() });

  await eventually(async () => expect(await owner.cards({})).toMatchObject([{ kind: 'plan' }]));
  const [order] = await owner.orders({});
  expect([new Date(order!.dueAt!) > new Date(), order!.problem, headcount.simulator.requests]).toEqual([
    true,
    null,
    [],
  ]);
});

test('a notice is signed, stays text in Slack, is retried until it is taken, and is sent no more after that', async () => {
  const posts: { headers: IncomingHttpHeaders; body: string }[] = [];
  const url = await serve(async (request, response) => {
    posts.push({ headers: request.headers, body: await text(request) });
    response.writeHead(posts.length === 2 ? 500 : 200).end();
  });
  const headcount = await startEngine({
    script: cast({ lead: [use('ask', { question: '<!channel> & why?', recommendation: 'Yes' })] }),
  });
  const { secret } = await headcount.owner.setWebhook({
    secretUrl: `${url}/private-path`,
    site: 'https://headcount.test',
  });
  const run = await headcount.run();
  await eventually(() => expect(posts).toHaveLength(3));
  await headcount.approve(run, 'question');
  await eventually(() => expect(posts).toHaveLength(4));

  const [, refused, taken, ended] = posts;
  const { 'webhook-id': id, 'webhook-timestamp': timestamp, 'webhook-signature': signature } = taken!.headers;
  const hmac = createHmac('sha256', Buffer.from(secret.slice('whsec_'.length), 'base64'));
  expect(signature).toBe(`v1,${hmac.update(`${id}.${timestamp}.${taken!.body}`).digest('base64')}`);
  expect([refused!.headers['webhook-id'], id]).toEqual(Array(2).fill(openCard(run, 'question').id));
  expect(JSON.parse(taken!.body).text).toBe(
    `Headcount needs you: @lead asks: &lt;!channel&gt; &amp; why?\nhttps://headcount.test/runs/${run.id}`,
  );
  expect(ended!.body).toContain('A run is done');
  expect(JSON.stringify(await headcount.owner.connections({}))).not.toContain('private-path');
});

test('an MCP tool runs only after its card unless it is marked safe, and its server gets none of Headcount’s keys', async () => {
  vi.stubEnv('ANTHROPIC_API_KEY', 'sk-of-the-owner');
  onTestFinished(() => void vi.unstubAllEnvs());
  const ticket = (title: string) => use('tracker__file_ticket', { title });
  const headcount = await startEngine({
    script: cast({ lead: [use('tracker__variables', {}), ticket('denied'), ticket('approved')] }),
  });
  const { id: projectId } = await headcount.owner.saveProject({ path: brokenRepository() });
  const file = path.join(headcount.home, 'tickets');
  const command = `"${process.execPath}" "${packagePath('tests/support/tracker-server.mjs')}"`;
  await expect(headcount.owner.addMcpServer({ projectId, name: 'gone', command: 'false' })).rejects.toThrow(
    'gone failed',
  );
  const { mcpServers } = await headcount.owner.addMcpServer({
    projectId,
    name: 'tracker',
    command,
    secrets: { TRACKER_FILE: file },
  });
  await headcount.owner.markToolSafe({ id: mcpServers[0]!.id, tool: 'variables', safe: true });

  const run = await headcount.approve(
    await headcount.deny(await headcount.run({ projectId }), 'leave'),
    'leave',
  );
  const variables = headcount.simulator.requests[1]!.lastText;
  expect([variables.includes('TRACKER_FILE'), variables.includes('ANTHROPIC')]).toEqual([true, false]);
  expect([run.status, readFileSync(file, 'utf8')]).toEqual(['done', 'approved\n']);
});
