import Anthropic from '@anthropic-ai/sdk';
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
  return BEFORE_SENDING.test(syscall ?? code ?? message) ? (code ?? message) : reasonUnreached(error.cause);
}

/** A redirect would take the key to another server. With these two, fetch also keeps no copy of the body. */
const NO_REDIRECTS = { redirect: 'error', window: null } as const;

/** Looks at failures before the SDK does, which reports a time-out alike before and after sending. */
const watchedFetch: typeof fetch = (url, init) =>
  fetch(url, { ...init, ...NO_REDIRECTS }).catch((error: unknown) => {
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
    fetch: watchedFetch,
  });
  // No option turns off ANTHROPIC_CUSTOM_HEADERS, which could carry a secret to the wrong server.
  Reflect.get(client, '_options').defaultHeaders = undefined;
  clients.set(baseUrl, client);
  return client;
}
