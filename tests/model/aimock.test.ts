import { LLMock } from '@copilotkit/aimock';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { answered, call, tool, user } from './fixtures';

// A server that nobody here wrote, in case the client and the simulator share a misreading.
let mock: LLMock;
const endpoint = () => ({ baseUrl: mock.url, apiKey: 'dummy' });

beforeEach(async () => {
  mock = new LLMock({ port: 0, host: '127.0.0.1' });
  await mock.start();
});
afterEach(() => mock.stop());

test('text arrives whole', async () => {
  const text = 'A reply that is long enough to be split into several chunks.';
  mock.onMessage('Hello', { content: text });
  expect(await call(endpoint())).toMatchObject({ stopReason: 'end_turn', content: [{ type: 'text', text }] });
});

test('a tool call arrives parsed, and its result is understood', async () => {
  mock.onToolResult('toolu_1', { content: 'Two files.' });
  mock.onMessage('Hello', {
    toolCalls: [{ id: 'toolu_1', name: 'bash', arguments: '{"command":"ls -la /tmp"}' }],
  });
  const tools = [tool('bash')];
  const reply = await call(endpoint(), { tools });
  expect(reply).toMatchObject({
    stopReason: 'tool_use',
    content: [{ name: 'bash', input: { command: 'ls -la /tmp' } }],
  });
  const next = await call(endpoint(), { tools, messages: [user('Hello'), ...answered(reply)] });
  expect(next.content).toMatchObject([{ text: 'Two files.' }]);
});

test.each([429, 529])('HTTP %i is transient, free and not retried', async (status) => {
  mock.onMessage('Hello', { content: 'A retry would get this.' });
  mock.nextRequestError(status);
  expect(await call(endpoint())).toMatchObject({ cause: 'transient', mayBeBilled: false });
});

test('a disconnect may be billed', async () => {
  mock.onMessage('Hello', { content: 'word '.repeat(100) }, { truncateAfterChunks: 4, latency: 5 });
  expect(await call(endpoint())).toMatchObject({ cause: 'transient', mayBeBilled: true });
});
