import Anthropic from '@anthropic-ai/sdk';
import { expect, test } from 'vitest';
import { say, use } from '@/simulator/moves';
import { SONNET, simulate, tool } from '../model/fixtures';
import { from, HELLO, post, text } from './fixtures';

const asked = from('assistant', { type: 'tool_use', id: 'a', name: 'bash', input: {} });
const result = { type: 'tool_result', tool_use_id: 'a', content: 'ok' };

test.each([
  ['temperature', { temperature: 0 }, /temperature/],
  ['top_p', { top_p: 1 }, /top_p/],
  ['top_k', { top_k: 1 }, /top_k/],
  ['a thinking setting', { thinking: { type: 'disabled' } }, /thinking/],
  ['a forced tool', { tool_choice: { type: 'any' } }, /forced/],
  ['an unknown effort', { output_config: { effort: 'light' } }, /effort/],
  ['an unknown model', { model: 'constructor' }, /model: constructor/],
  ['too many output tokens', { max_tokens: 128_001 }, /max_tokens/],
  ['no output tokens', { max_tokens: 0 }, /max_tokens/],
  ['a prefill', { messages: [HELLO, from('assistant', text('Sure'))] }, /prefill/],
  ['an unanswered call', { messages: [HELLO, asked, HELLO] }, /has no tool_result/],
  ['a result without a call', { messages: [from('user', result)] }, /has no tool_use/],
  ['a result after text', { messages: [HELLO, asked, from('user', text('Hi'), result)] }, /come first/],
  ['a result given twice', { messages: [HELLO, asked, from('user', result, result)] }, /unique/],
  ['an empty message', { messages: [from('user')] }, /empty/],
  ['blank text', { messages: [from('user', text(' '))] }, /non-whitespace/],
  ['half an emoji', { messages: [from('user', text('\ud83d'))] }, /surrogate/],
  ['five breakpoints', { system: Array(5).fill(text('Hi', true)) }, /maximum of 4/],
  ['two tools of one name', { tools: [tool('bash'), tool('bash')] }, /unique/],
  ['a prompt past the context', { system: 'word'.repeat(1_000_000) }, /prompt is too long/],
])('a request with %s is refused, unbilled and unseen by the script', async (_, fields, reason) => {
  const simulator = await simulate(() => say('Hi'));
  const { status, error } = await post(simulator, fields);
  expect(status).toBe('model' in fields ? 404 : 400);
  expect(error.message).toMatch(reason);
  expect(simulator.rejections).toEqual([error.message]);
  expect([simulator.requests, simulator.billNanos()]).toEqual([[], 0]);
});

test('the key and the version header are checked', async () => {
  const simulator = await simulate(() => say('Hi'));
  expect((await post(simulator, {}, { 'x-api-key': 'wrong' })).status).toBe(401);
  expect((await post(simulator, {}, { 'anthropic-version': '' })).status).toBe(400);
});

test('a signature binds its thinking, the system prompt, the tools and every earlier message', async () => {
  const simulator = await simulate(() => ({ thinking: 'Hm.', text: 'Hi' }));
  const setting = { system: 'Be brief.', tools: [tool('bash')] };
  const [thought, said] = (await post(simulator, setting)).content;
  const messages = [HELLO, from('assistant', thought, said), HELLO];
  const refusal = async (change: object) =>
    (await post(simulator, { ...setting, messages, ...change })).error?.message;

  expect(await refusal({})).toBeUndefined();
  expect(await refusal({ messages: messages.with(0, from('user', text('Hello', true))) })).toBeUndefined();
  for (const change of [
    { system: 'Be long.' },
    { tools: [] },
    { messages: messages.with(0, from('user', text('Goodbye'))) },
    { messages: messages.with(0, from('user', { text: 'Hello', type: 'text' })) },
    { messages: messages.with(1, from('assistant', { ...thought, thinking: 'Ha.' }, said)) },
  ]) {
    expect(await refusal(change)).toMatch(/invalid signature/);
  }
});

test('a script sees the request as text', async () => {
  const simulator = await simulate(() => say('Hi'));
  const messages = [HELLO, asked, from('user', result, text('Go on'))];
  await post(simulator, { system: 'Be brief.', tools: [tool('bash')], messages });
  const { model, system, tools, firstText, lastText, allText, step } = simulator.requests[0]!;
  expect([model, system, tools, firstText, lastText, step]).toEqual([
    SONNET,
    'Be brief.',
    ['bash'],
    'Hello',
    'ok\nGo on',
    1,
  ]);
  expect(allText).toBe('Be brief.\nHello\nbash {}\nok\nGo on');
});

test('a script that throws is reported as an error that nobody retries', async () => {
  const simulator = await simulate(() => Promise.reject(new Error('Oops')));
  expect((await post(simulator)).status).toBe(400);
  expect(simulator.rejections).toEqual(['The script failed: Error: Oops']);
});

test("the SDK's own accumulator reads the stream", async () => {
  const simulator = await simulate(() => use('bash', { command: 'ls '.repeat(40) }, 'Looking.'));
  const client = new Anthropic({ baseURL: simulator.url, apiKey: simulator.apiKey, authToken: null });
  const params = { model: SONNET, max_tokens: 500, messages: [{ role: 'user' as const, content: 'Hello' }] };
  expect(await client.messages.stream(params).finalMessage()).toMatchObject({
    stop_reason: 'tool_use',
    content: [{ type: 'thinking' }, { text: 'Looking.' }, { input: { command: 'ls '.repeat(40) } }],
  });
});
