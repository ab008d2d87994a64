import { expect, onTestFinished, test, vi } from 'vitest';
import { say } from '@/simulator/moves';
import { LONG_SYSTEM, simulate } from '../model/fixtures';
import { from, HELLO, post, text } from './fixtures';

const system = [text(LONG_SYSTEM, true)];
const cacheUse = ({ usage }: any) => [usage.cache_creation_input_tokens, usage.cache_read_input_tokens];

test('a prefix is written once, then read, and each is billed at its rate', async () => {
  const simulator = await simulate(() => say('Done'));
  expect(cacheUse(await post(simulator, { system }))).toEqual([1000, 0]);
  expect(cacheUse(await post(simulator, { system }))).toEqual([0, 1000]);
  const rest = 2 * 2000 + 10_000;
  expect(simulator.requests.map((seen) => seen.costNanos)).toEqual([2_500_000 + rest, 100_000 + rest]);
  expect(simulator.billUsd()).toBe(0.002628);
});

test('a short prefix is not cached, and models share nothing', async () => {
  const simulator = await simulate(() => say('Done'));
  expect(cacheUse(await post(simulator, { system: [text('word'.repeat(511), true)] }))).toEqual([0, 0]);
  await post(simulator, { system });
  expect(cacheUse(await post(simulator, { system, model: 'claude-opus-5-6' }))).toEqual([1000, 0]);
});

test('an entry lasts five minutes from its last use', async () => {
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => void vi.useRealTimers());
  const simulator = await simulate(() => say('Done'));
  const reads = [];
  for (const seconds of [0, 299, 299, 301]) {
    vi.setSystemTime(Date.now() + seconds * 1000);
    reads.push(cacheUse(await post(simulator, { system }))[1]);
  }
  expect(reads).toEqual([0, 1000, 1000, 0]);
});

test.each([
  [19, 1000],
  [20, 0],
])('a breakpoint %i blocks past an entry reads %i tokens', async (distance, read) => {
  const simulator = await simulate(() => say('Done'));
  await post(simulator, { system });
  const blocks = Array.from({ length: distance }, (_, index) => text('more', index === distance - 1));
  expect(
    cacheUse(await post(simulator, { system: LONG_SYSTEM, messages: [from('user', ...blocks)] }))[1],
  ).toBe(read);
});

test('requests that arrive before any response has begun all pay to write', async () => {
  const simulator = await simulate(async () => {
    await vi.waitUntil(() => simulator.requests.length === 2, 10_000);
    return say('Done');
  });
  const replies = await Promise.all([post(simulator, { system }), post(simulator, { system })]);
  expect(replies.map((reply) => cacheUse(reply)[0])).toEqual([1000, 1000]);
});

test('max_tokens cuts the reply and bounds its bill', async () => {
  const simulator = await simulate(() => say('word'.repeat(100)));
  expect(await post(simulator, { max_tokens: 3 })).toMatchObject({
    stop_reason: 'max_tokens',
    content: [{ type: 'thinking' }, { text: 'wordwordword' }],
    usage: { output_tokens: 3 },
  });
});

test('hidden thinking can use up max_tokens before any text', async () => {
  const simulator = await simulate(() => ({ text: 'Done', outputTokens: 5000 }));
  expect(await post(simulator)).toMatchObject({
    stop_reason: 'max_tokens',
    content: [{ type: 'thinking', signature: '' }],
    usage: { output_tokens: 1000 },
  });
});

test('the worst case bills every byte and all of max_tokens, which come back as input', async () => {
  const simulator = await simulate(() => say('Done'), { usage: 'worst-case' });
  const first = await post(simulator);
  expect(first).toMatchObject({
    stop_reason: 'end_turn',
    content: [{}, { text: 'Done' }],
    usage: { output_tokens: 1000 },
  });
  const next = await post(simulator, {
    messages: [HELLO, from('assistant', ...first.content), from('user', text('é'))],
  });
  expect([cacheUse(first), cacheUse(next)]).toEqual([
    [5, 0],
    [5 + 1000 + 2, 0],
  ]);
});

test('a model can be added with its own prices, and recording turned off', async () => {
  const local = { input: 1, output: 3, cacheWrite5m: 1, cacheWrite1h: 1, cacheRead: 1 };
  const simulator = await simulate(() => say('Done'), { prices: { local }, record: false });
  await post(simulator, { model: 'local' });
  expect([simulator.billNanos(), simulator.requests]).toEqual([5000, []]);
});
