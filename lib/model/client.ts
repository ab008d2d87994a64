import Anthropic from '@anthropic-ai/sdk';
import { getProxyForUrl } from 'proxy-from-env';
import { ProxyAgent, fetch as proxiedFetch } from 'undici';
import type { Endpoint } from './types';

/** The request reached no model, so nothing can have been billed. */
export class Unreached extends Error {
  constructor(readonly reason: string) {
    super('The server was not reached.');
  }
}

const BEFORE_SENDING =
  /^(connect|getaddrinfo|UND_ERR_CONNECT_TIMEOUT|bad port|unexpected redirect)$|CERT|UNABLE_TO_VERIFY|WRONG_VERSION/;

function reasonUnreached(error: unknown): string | undefined {
  if (error instanceof AggregateError) return reasonUnreached(error.errors[0]);
  if (!(error instanceof Error)) return undefined;
  const { syscall, code, message }: NodeJS.ErrnoException = error;
  if (message.startsWith('Proxy response')) return message;
  return BEFORE_SENDING.test(syscall ?? code ?? message) ? (code ?? message) : reasonUnreached(error.cause);
}

/** A redirect would take the key to another server. With these two, fetch also keeps no copy of the body. */
const NO_REDIRECTS = { redirect: 'error', window: null } as const;

/** Node's own fetch ignores HTTPS_PROXY. A plain HTTP server is a near one, and is reached directly. */
function fetchFor(baseUrl: string): typeof fetch {
  const proxy = baseUrl.startsWith('https:') && getProxyForUrl(baseUrl);
  if (!proxy) return fetch;
  const dispatcher = new ProxyAgent(proxy);
  const through: typeof proxiedFetch = (url, init) => proxiedFetch(url, { ...init, dispatcher });
  // The library's types are copies of Node's.
  return through as unknown as typeof fetch;
}

/** Looks at failures before the SDK does, which reports a time-out alike before and after sending. */
const watched =
  (send: typeof fetch): typeof fetch =>
  (url, init) =>
    send(url, { ...init, ...NO_REDIRECTS }).catch((error: unknown) => {
      const reason = reasonUnreached(error);
      throw reason ? new Unreached(reason) : error;
    });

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
    fetch: watched(fetchFor(baseUrl)),
  });
  // No option turns off ANTHROPIC_CUSTOM_HEADERS, which could carry a secret to the wrong server.
  Reflect.get(client, '_options').defaultHeaders = undefined;
  clients.set(baseUrl, client);
  return client;
}
