import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { DEFAULT_CATALOG, findModel } from '@/lib/model/catalog';
import { costOf, promptTokens } from '@/lib/model/pricing';
import type { Message } from '@/lib/model/types';
import { fault, say, use } from '@/simulator/moves';
import { answered, call, LONG_SYSTEM, SONNET, serve, simulate, stream, tool, user } from './fixtures';

const types = (reply: any) => reply.content.map((block: any) => block.type);

describe('a reply', () => {
  test('streams its text, and costs what the provider billed', async () => {
    const text = 'A reply long enough to come in pieces 🙂. '.repeat(5);
    const provider = await simulate(() => say(text), { usOnly: true });
    const pieces: string[] = [];
    const reply = await call(
      provider.endpoint,
      { system: LONG_SYSTEM },
      { onText: (piece) => pieces.push(piece) },
    );

    expect(reply).toMatchObject({ stopReason: 'end_turn', content: [{ type: 'thinking' }, { text }] });
    expect(pieces.length).toBeGreaterThan(1);
    expect(pieces.join('')).toBe(text);
    expect(costOf(findModel(DEFAULT_CATALOG, SONNET), reply.usage)).toBe(provider.billNanos());
  });

  test('keeps the order of keys in a tool call', async () => {
    const provider = await simulate(() => use('edit', { z: 1, a: { y: 2, b: 3 } }));
    expect(JSON.stringify((await call(provider.endpoint)).content[1].input)).toBe(
      '{"z":1,"a":{"y":2,"b":3}}',
    );
  });

  test.each([
    ['thinking cut by max_tokens', { thinking: 'hm '.repeat(500), text: 'Hi' }, []],
    ['blank text', use('bash', {}, '\n\n'), ['thinking', 'tool_use']],
    [
      'half an emoji',
      use('bash\ud83d', { '\ud83d': ['\ud83d'] }, 'Hi \ud83d'),
      ['thinking', 'text', 'tool_use'],
    ],
    ['a tool call cut by max_tokens', use('bash', { command: 'x'.repeat(900) }), ['thinking', 'tool_use']],
  ])('with %s can be sent back', async (_, move, kept) => {
    const provider = await simulate(({ lastText }) => (lastText === 'Hello' ? move : say('Fine')));
    const reply = await call(provider.endpoint, { maxTokens: 50 });
    const next = await call(provider.endpoint, { messages: [user('Hello'), ...answered(reply)] });
    expect(types(reply)).toEqual(kept);
    expect(provider.rejections).toEqual([]);
    expect(next.type).toBe('reply');
  });

  test('holds none of the input of a tool call that was cut off', async () => {
    const provider = await simulate(() => use('write_file', { path: 'a', content: 'x'.repeat(900) }));
    const reply = await call(provider.endpoint, { maxTokens: 50 });
    expect(reply.stopReason).toBe('max_tokens');
    expect(reply.content[1].input).toEqual({});
  });
});

describe('usage', () => {
  const usageFrom = async (first: any, last: any) =>
    (await call((await serve((_, response) => response.end(stream(first, last)))).endpoint)).usage;

  test('is unknown when the provider reports none', async () => {
    const provider = await simulate(() => fault('no-usage'));
    expect(await call(provider.endpoint)).toMatchObject({ type: 'reply', usage: null });
  });

  test.each([
    ['all zero', { input_tokens: 0, output_tokens: 0 }, { output_tokens: 0 }],
    ['without the prompt', {}, { output_tokens: 9 }],
    ['without the final count', { input_tokens: 9, output_tokens: 1 }, undefined],
    ['not a number', { input_tokens: 'many' }, { output_tokens: 9 }],
  ])('is unknown when it is %s', async (_, first, last) => {
    expect(await usageFrom(first, last)).toBeNull();
  });

  test('is cumulative, with each kind of cache write apart', async () => {
    const cache_creation = { ephemeral_1h_input_tokens: 30 };
    const first = { input_tokens: 5, output_tokens: 1, cache_creation_input_tokens: 100, cache_creation };
    expect(
      await usageFrom(first, { input_tokens: 7, output_tokens: 20, cache_read_input_tokens: 4 }),
    ).toEqual({
      input: 7,
      output: 20,
      cacheWrite5m: 70,
      cacheWrite1h: 30,
      cacheRead: 4,
      usOnly: false,
    });
  });
});

describe('a request', () => {
  test('joins user messages, results first, and leaves the stored ones untouched', async () => {
    const provider = await simulate(() => use('bash', {}));
    const [asked, results] = answered(await call(provider.endpoint));
    const messages = [user('Hello'), asked!, user('A note'), results!];
    const stored = structuredClone(messages);
    await call(provider.endpoint, { messages });

    const { body } = provider.requests[1]!;
    expect(types(body.messages[2])).toEqual(['tool_result', 'text']);
    expect(body).not.toHaveProperty('tools');
    expect(messages).toEqual(stored);
  });

  test('reads the whole of the last prompt from the cache, however many blocks a step adds', async () => {
    const provider = await simulate(() => ({ tools: Array(30).fill({ name: 'bash', input: {} }) }));
    const messages: Message[] = [user('Hello')];
    let cached = 0;
    for (let step = 0; step < 4; step++) {
      const reply = await call(provider.endpoint, { system: LONG_SYSTEM, tools: [tool('bash')], messages });
      expect(reply.usage.cacheRead).toBe(cached);
      cached = promptTokens(reply.usage);
      messages.push(...answered(reply));
    }
  });

  test('takes nothing from the environment', async () => {
    onTestFinished(() => void vi.unstubAllEnvs());
    vi.stubEnv('ANTHROPIC_API_KEY', 'ambient');
    vi.stubEnv('ANTHROPIC_AUTH_TOKEN', 'ambient');
    vi.stubEnv('ANTHROPIC_CUSTOM_HEADERS', 'x-gateway: ambient');
    const headers: string[] = [];
    const { endpoint } = await serve((request, response) => {
      headers.push(JSON.stringify(request.headers));
      response.end(stream({}, {}));
    });
    await call(endpoint);
    await call({ ...endpoint, apiKey: '' });
    expect(headers).toHaveLength(2);
    expect(headers[0]).toContain(endpoint.apiKey);
    expect(headers[1]).not.toContain(endpoint.apiKey);
    expect(headers.join()).not.toContain('ambient');
  });

  test('reuses an open connection', async () => {
    const { server, endpoint } = await serve((_, response) => response.end(stream({}, {})));
    let connections = 0;
    server.on('connection', () => connections++);
    for (let i = 0; i < 10; i++) await call(endpoint);
    expect(connections).toBeLessThanOrEqual(2);
  });
});

describe('siblings that start together', () => {
  const start = (provider: any, name: string, options = {}) =>
    call(provider.endpoint, { system: LONG_SYSTEM, messages: [user(name)] }, options);

  test('write their shared prefix once', async () => {
    const provider = await simulate(() => sleep(30, say('Hi')));
    const replies = await Promise.all(['a', 'b', 'c', 'd'].map((name) => start(provider, name)));
    expect(replies.map((reply) => reply.usage.cacheRead)).toEqual([0, 1000, 1000, 1000]);
  });

  test('do not wait for ever on a first call that never begins', async () => {
    const provider = await simulate(({ firstText }) =>
      firstText === 'a' ? new Promise(() => {}) : say('Hi'),
    );
    void start(provider, 'a');
    expect((await start(provider, 'b')).type).toBe('reply');
  });

  test('cost nothing if stopped while waiting', async () => {
    const provider = await simulate(() => sleep(30, say('Hi')));
    const stop = new AbortController();
    const calls = [start(provider, 'a'), start(provider, 'b', { signal: stop.signal })];
    stop.abort();
    expect((await Promise.all(calls))[1]).toMatchObject({ cause: 'aborted', mayBeBilled: false });
    expect(provider.requests).toHaveLength(1);
  });
});
