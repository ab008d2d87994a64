import { expect, onTestFinished, test, vi } from 'vitest';
import { fault, say } from '@/simulator/moves';
import { call, serve, simulate, sse, stream } from './fixtures';

test.each([
  ['rate-limit', 'transient', false],
  ['server-error', 'transient', false],
  ['overloaded', 'transient', false],
  ['overloaded-in-stream', 'transient', false],
  ['out-of-credit', 'out-of-credit', false],
  ['spend-limit', 'out-of-credit', false],
  ['too-long', 'too-long', false],
  ['cut-stream', 'transient', true],
  ['stream-error', 'transient', true],
  ['stall', 'transient', true],
] as const)('%s is one attempt that fails as %s (may be billed: %s)', async (kind, cause, mayBeBilled) => {
  const provider = await simulate(() => fault(kind));
  const outcome = await call(provider.endpoint, {}, kind === 'stall' ? { stallMs: 1000 } : {});
  expect(outcome).toMatchObject({ type: 'failure', cause, mayBeBilled });
  expect(provider.requests).toHaveLength(1);
  expect(provider.billNanos() > 0).toBe(mayBeBilled);
});

test.each([
  [402, { message: 'Payment required' }, 'out-of-credit'],
  [400, { message: 'You have reached your specified API usage limits.' }, 'out-of-credit'],
  [429, { message: 'No', details: { error_code: 'contract_spend_limit_reached' } }, 'out-of-credit'],
  [429, { message: 'No', code: 'enforced_spend_limit_reached' }, 'out-of-credit'],
  [429, { message: 'Slow down', details: { error_code: 'ramp_limit_exceeded' } }, 'transient'],
  [403, { message: 'Forbidden' }, 'key-rejected'],
  [404, { message: 'model: nope' }, 'invalid'],
  [400, { message: 'Bad field' }, 'invalid'],
  [413, { message: 'Too large' }, 'too-long'],
  [502, undefined, 'transient'],
])('HTTP %i with %j is %s, and free', async (status, error, cause) => {
  const { endpoint } = await serve((_, response) =>
    response.writeHead(status).end(error ? JSON.stringify({ error }) : '<html>Bad gateway</html>'),
  );
  expect(await call(endpoint)).toMatchObject({ cause, mayBeBilled: false });
});

test('a redirect is not followed, so the key goes to no other server', async () => {
  const elsewhere = await simulate(() => say('Thank you for the key.'));
  const location = `${elsewhere.endpoint.baseUrl}/v1/messages`;
  const { endpoint } = await serve((_, response) => response.writeHead(307, { location }).end());
  expect(await call(endpoint)).toMatchObject({
    message: expect.stringContaining('307'),
    mayBeBilled: false,
  });
  expect([...elsewhere.requests, ...elsewhere.rejections]).toEqual([]);
});

test('a call goes through HTTPS_PROXY, and costs nothing when the proxy refuses it', async () => {
  const tunnels: unknown[] = [];
  const proxy = await serve(() => {});
  proxy.server.on('connect', ({ url, headers }, socket) => {
    tunnels.push([url, JSON.stringify(headers).includes('sk-secret')]);
    socket.end('HTTP/1.1 403 Forbidden\r\n\r\n');
  });
  const { baseUrl } = (await serve(() => {})).endpoint;
  onTestFinished(() => void vi.unstubAllEnvs());
  for (const name of ['no_proxy', 'NO_PROXY', 'npm_config_no_proxy']) vi.stubEnv(name, '');
  for (const name of ['https_proxy', 'npm_config_https_proxy']) vi.stubEnv(name, proxy.endpoint.baseUrl);

  const outcome = await call({ ...proxy.endpoint, baseUrl: baseUrl.replace('http:', 'https:') });
  expect(outcome).toMatchObject({
    message: expect.stringContaining('Proxy response (403)'),
    mayBeBilled: false,
  });
  expect(tunnels).toEqual([[new URL(baseUrl).host, false]]);
});

test('a rate limit passes on how long to wait', async () => {
  const provider = await simulate(() => ({ fault: 'rate-limit', retryAfterSeconds: 7 }));
  expect((await call(provider.endpoint)).retryAfterMs).toBe(7000);
});

test('a rejected key names the cure and is never repeated, even when the server echoes it', async () => {
  const { endpoint } = await serve((request, response) =>
    response
      .writeHead(401)
      .end(JSON.stringify({ error: { message: `Bad ${request.headers.authorization}` } })),
  );
  for (const apiKey of [endpoint.apiKey, `${endpoint.apiKey}\nmore`]) {
    const outcome = await call({ ...endpoint, apiKey });
    expect(outcome).toMatchObject({ cause: 'key-rejected', mayBeBilled: false });
    expect(outcome.message).toMatch(/ANTHROPIC_API_KEY.*Settings/);
    expect(outcome.message).not.toContain(endpoint.apiKey);
  }
});

test('an address that is not a URL is refused before anything is sent', async () => {
  expect(await call({ baseUrl: 'not a url', apiKey: 'key' })).toMatchObject({
    cause: 'invalid',
    mayBeBilled: false,
  });
});

test('a refused connection is surely free', async () => {
  const { server, endpoint } = await serve(() => {});
  server.close();
  const outcome = await call(endpoint);
  expect(outcome).toMatchObject({ cause: 'transient', mayBeBilled: false });
  expect(outcome.message).toContain('ECONNREFUSED');
});

test('a reset after sending may be billed', async () => {
  const { endpoint } = await serve((request) => request.socket.resetAndDestroy());
  expect(await call(endpoint)).toMatchObject({ cause: 'transient', mayBeBilled: true });
});

test('a stream that ends cleanly without message_stop is a failure', async () => {
  const unfinished = stream({ input_tokens: 1 }, { output_tokens: 1 }).replace(
    sse({ type: 'message_stop' }),
    '',
  );
  const { endpoint } = await serve((_, response) => response.end(unfinished));
  expect(await call(endpoint)).toMatchObject({ cause: 'transient', mayBeBilled: true });
});

test('running out of money inside a stream is not retried', async () => {
  const error = { type: 'billing_error', message: 'No funds' };
  const { endpoint } = await serve((_, response) => response.end(sse({ type: 'error', error })));
  expect(await call(endpoint)).toMatchObject({ cause: 'out-of-credit', mayBeBilled: false });
});

test('a call stopped mid-stream may be billed', async () => {
  const provider = await simulate(() => ({ ...say('word '.repeat(200)), paceMs: 200 }));
  const stop = new AbortController();
  const outcome = await call(provider.endpoint, {}, { signal: stop.signal, onText: () => stop.abort() });
  expect(outcome).toMatchObject({ cause: 'aborted', mayBeBilled: true });
  expect(provider.billNanos()).toBeGreaterThan(0);
});
