import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { type RelayOptions, startRelay } from '@/simulator/relay/relay';
import { answered, call, simulate, user } from '../model/fixtures';
import { tempDir } from '../support/folder';
import { eventually } from '../support/waiting';
import { post } from './fixtures';

function folder(dir = tempDir()) {
  const read = (name: string) => eventually(() => readFileSync(path.join(dir, name), 'utf8'));
  return {
    dir,
    read,
    has: (name: string) => existsSync(path.join(dir, name)),
    async reply(number: string, reply: object | string) {
      await read(`${number}.waiting`);
      const json = typeof reply === 'string' ? reply : JSON.stringify(reply);
      writeFileSync(path.join(dir, `${number}.reply.json`), json);
    },
  };
}

async function open(options: Partial<RelayOptions> = {}) {
  const files = folder(options.dir);
  const relay = await startRelay({ ...options, dir: files.dir });
  onTestFinished(relay.close);
  return { relay, ...files };
}

test('a conversation is read from files, answered in files, and billed as a scripted one is', async () => {
  const { relay, dir, read, reply, has } = await open();
  const schema = { type: 'object' as const, properties: { command: { type: 'string' } } };
  const tools = [{ name: 'bash', description: 'Runs a command.', input_schema: schema }];
  const move = { text: 'Looking.', tools: [{ name: 'bash', input: { command: 'ls' } }] };
  const messages = [user('Count\nthe files')];

  const [first] = await Promise.all([call(relay.endpoint, { tools, messages }), reply('0001', move)]);
  expect(first).toMatchObject({ stopReason: 'tool_use', content: [{}, { text: 'Looking.' }, move.tools[0]] });
  expect([has('0001.waiting'), has('0001.answered')]).toEqual([false, true]);
  expect(JSON.parse(await read('0001.request.json'))).toEqual(relay.requests[0]!.body);
  const text = await read('0001.request.txt');
  for (const part of [
    'claude-sonnet-5-6',
    'Be brief.',
    'Runs a command.',
    JSON.stringify(schema),
    'Count\nthe files',
    `${dir}/0001.reply.json`,
  ])
    expect(text).toContain(part);
  const scripted = await simulate(() => move);
  await call(scripted.endpoint, { tools, messages });
  expect(relay.billNanos()).toBe(scripted.billNanos());

  const [second] = await Promise.all([
    call(relay.endpoint, { tools, messages: [...messages, ...answered(first, 'a.txt\nb.txt')] }),
    reply('0002', { text: 'Two.' }),
  ]);
  expect(second).toMatchObject({ stopReason: 'end_turn', content: [{}, { text: 'Two.' }] });
  const next = await read('0002.request.txt');
  const line = Number(/continues 0001.*line (\d+)/.exec(next)![1]);
  expect(
    next
      .split('\n')
      .slice(line - 1)
      .join('\n'),
  ).toMatch(/^=+ MESSAGE 2: assistant.*"ls".*a\.txt\nb\.txt/s);
});

test('requests wait together, and are answered in any order', async () => {
  const { relay, read, reply, has } = await open();
  const first = call(relay.endpoint);
  await read('0001.waiting');
  const [second] = await Promise.all([call(relay.endpoint), reply('0002', { stopReason: 'refusal' })]);
  expect([second.stopReason, has('0001.waiting')]).toEqual(['refusal', true]);
  await reply('0001', { fault: 'overloaded' });
  expect(await first).toMatchObject({ cause: 'transient', mayBeBilled: false });
});

test('a reply that cannot be used gets an error file, and is waited for again', async () => {
  const { relay, read, reply, has } = await open();
  const answer = call(relay.endpoint);
  for (const [bad, why] of [
    ['{"text": "Hal', /half written/],
    ['{}', /needs "text"/],
    ['{"txt": "Hello"}', /Unrecognized key: "txt"/],
    ['{"tools": [{"name": "bash", "input": "ls"}]}', /at tools\[0\]\.input/],
  ] as const) {
    await reply('0001', bad);
    await eventually(async () => expect(await read('0001.error.txt')).toMatch(why));
  }
  await reply('0001', { text: 'Whole.' });
  expect((await answer).content[1].text).toBe('Whole.');
  expect(has('0001.error.txt')).toBe(false);
});

test('a request that the API would refuse is refused, and reaches no file', async () => {
  const { relay, dir } = await open();
  expect(await post(relay, { temperature: 1 })).toMatchObject({ status: 400 });
  expect(readdirSync(dir)).toEqual([]);
});

test('a request is marked when its client leaves', async () => {
  const { relay, read, has } = await open();
  const client = new AbortController();
  const answer = call(relay.endpoint, {}, { signal: client.signal });
  await read('0001.waiting');
  client.abort();
  await Promise.all([answer, read('0001.abandoned')]);
  expect([has('0001.waiting'), relay.rejections]).toEqual([false, []]);
});

test('a second relay abandons what the first left waiting, and takes none of its replies', async () => {
  const dir = tempDir();
  for (const name of ['request.json', 'waiting', 'reply.json'])
    writeFileSync(path.join(dir, `0007.${name}`), '{"text": "Old."}');
  const { relay, reply, has } = await open({ dir });
  expect([has('0007.waiting'), has('0007.abandoned')]).toEqual([false, true]);
  const [answer] = await Promise.all([call(relay.endpoint), reply('0008', { text: 'New.' })]);
  expect(answer.content[1].text).toBe('New.');
});

test('pings keep a call alive past its stall limit, for a reply or a fault', async () => {
  const [pinging, silent] = [await open({ pingMs: 50 }), await open()];
  const ask = ({ relay }: typeof silent) => call(relay.endpoint, {}, { stallMs: 1500 });
  const slow = ask(pinging);
  await pinging.read('0001.waiting');
  const failing = ask(pinging);
  expect(await ask(silent)).toMatchObject({ type: 'failure', message: expect.stringMatching(/silent/) });
  await sleep(500);
  await pinging.reply('0001', { text: 'At last.' });
  await pinging.reply('0002', { fault: 'out-of-credit' });
  expect(await slow).toMatchObject({ content: [{}, { text: 'At last.' }], usage: expect.any(Object) });
  expect(await failing).toMatchObject({ cause: 'out-of-credit' });
});

test('the command prints the variables that reach it, and its bill when it is stopped', async () => {
  const { dir, reply, read } = folder();
  const command = execa('node', ['--import', 'tsx', 'simulator/relay/main.ts', dir]);
  onTestFinished(() => void command.kill());
  let printed = '';
  command.stdout.on('data', (chunk) => (printed += chunk));
  const [, baseUrl, apiKey] = await eventually(() => [
    .../^export ANTHROPIC_BASE_URL=(.+)\nexport ANTHROPIC_API_KEY=(.+)\n$/.exec(printed)!,
  ]);
  const endpoint = { baseUrl: baseUrl!, apiKey: apiKey! };
  const [answer] = await Promise.all([call(endpoint), reply('0001', { text: 'Hello.' })]);
  expect(answer.content[1].text).toBe('Hello.');

  const left = call(endpoint);
  await read('0002.waiting');
  command.kill();
  expect((await command).stderr).toMatch(/0001 answered.*0002 abandoned\nBilled \$0\.0/s);
  await left;
});
