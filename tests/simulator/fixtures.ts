import type { Simulator } from '@/simulator/simulator';

export const text = (words: string, cached = false) => ({
  type: 'text',
  text: words,
  ...(cached && { cache_control: { type: 'ephemeral' } }),
});
export const from = (role: string, ...content: object[]) => ({ role, content });
export const HELLO = from('user', text('Hello'));

/** A plain request, past the client that would never send a wrong one. */
export async function post(simulator: Simulator, fields: object = {}, headers: object = {}): Promise<any> {
  const response = await fetch(`${simulator.url}/v1/messages`, {
    method: 'POST',
    headers: {
      'x-api-key': simulator.apiKey,
      'anthropic-version': '2023-06-01',
      'content-type': 'application/json',
      ...headers,
    },
    body: JSON.stringify({ model: 'claude-sonnet-5-6', max_tokens: 1000, messages: [HELLO], ...fields }),
  });
  return { status: response.status, ...(await response.json()) };
}
