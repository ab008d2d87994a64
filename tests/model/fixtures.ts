import type { RequestListener } from 'node:http';
import { onTestFinished } from 'vitest';
import { type CallOptions, callModel } from '@/lib/model/call';
import type { Endpoint, Message, ModelRequest } from '@/lib/model/types';
import { type Script, type SimulatorOptions, startSimulator } from '@/simulator/simulator';
import { startServer } from '../support/http';

export const SONNET = 'claude-sonnet-5-6';
export const LONG_SYSTEM = 'Work carefully. '.repeat(250);

export const user = (text: string): Message => ({ role: 'user', content: [{ type: 'text', text }] });

export const tool = (name: string) => ({ name, input_schema: { type: 'object' as const } });

export const call = (
  endpoint: Endpoint,
  request: Partial<ModelRequest> = {},
  options: Partial<CallOptions> = {},
): Promise<any> =>
  callModel(
    endpoint,
    {
      model: SONNET,
      effort: 'low',
      maxTokens: 1000,
      system: 'Be brief.',
      tools: [],
      messages: [user('Hello')],
      ...request,
    },
    { signal: new AbortController().signal, ...options },
  );

/** A reply as a stored message, then an answer to each of its tool calls. */
export const answered = (reply: any, result = 'ok'): Message[] => {
  const results = reply.content
    .filter((block: any) => block.type === 'tool_use')
    .map((block: any) => ({ type: 'tool_result', tool_use_id: block.id, content: result }));
  return [
    { role: 'assistant', content: reply.content },
    results.length > 0 ? { role: 'user', content: results } : user(result),
  ];
};

export async function simulate(script: Script, options: Partial<SimulatorOptions> = {}) {
  const simulator = await startSimulator({ script, ...options });
  onTestFinished(simulator.close);
  return simulator;
}

/** A server that misbehaves in ways the simulator does not. */
export async function serve(listener: RequestListener) {
  const { server, url } = await startServer(listener);
  return { server, endpoint: { baseUrl: url, apiKey: 'sk-secret-1234' } };
}

export const sse = (...events: any[]): string =>
  events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join('');

export const stream = (first: any, last: any): string =>
  sse(
    { type: 'message_start', message: { usage: first } },
    { type: 'message_delta', delta: { stop_reason: 'end_turn' }, usage: last },
    { type: 'message_stop' },
  );
