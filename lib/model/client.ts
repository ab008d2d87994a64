import Anthropic from '@anthropic-ai/sdk';
import { transportTo } from './transport';
import type { Endpoint } from './types';

const clients = new Map<string, Anthropic>();

/** One client a server. It never retries, since each attempt needs its own reservation. */
export function clientFor({ baseUrl, apiKey }: Endpoint): Anthropic {
  const known = clients.get(baseUrl);
  if (known?.apiKey === apiKey) return known;
  const client = new Anthropic({
    baseURL: baseUrl,
    apiKey,
    authToken: null,
    webhookKey: null,
    maxRetries: 0,
    logLevel: 'off',
    openTelemetry: false,
    fetch: transportTo(baseUrl),
  });
  // No option turns off ANTHROPIC_CUSTOM_HEADERS, which could carry a secret to the wrong server.
  Reflect.get(client, '_options').defaultHeaders = undefined;
  clients.set(baseUrl, client);
  return client;
}
