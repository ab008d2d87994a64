import { getProxyForUrl } from 'proxy-from-env';
import { Agent, type Dispatcher, ProxyAgent, request } from 'undici';

/** No byte of the request reached the server, so nothing can have been billed. */
export class Unreached extends Error {
  constructor(readonly reason: string) {
    super('The server was not reached.');
  }
}

const BEFORE_SENDING = /^(connect|getaddrinfo|UND_ERR_CONNECT_TIMEOUT)$|CERT|UNABLE_TO_VERIFY|WRONG_VERSION/;

function reasonUnreached(error: unknown): string | undefined {
  if (error instanceof AggregateError) return reasonUnreached(error.errors[0]);
  if (!(error instanceof Error)) return undefined;
  const { syscall, code, message }: NodeJS.ErrnoException = error;
  if (message.startsWith('Proxy response')) return message;
  return BEFORE_SENDING.test(syscall ?? code ?? '') ? code : reasonUnreached(error.cause);
}

/** As much of a `Response` as the SDK reads. It takes a body that is a Node stream. */
function asResponse({ statusCode: status, headers, body }: Dispatcher.ResponseData): Response {
  // Whoever reads the body is told of its error. Until then the error must not end the process.
  body.on('error', () => {});
  return {
    status,
    ok: status >= 200 && status < 300,
    headers: new Headers(
      Object.entries(headers).map(([name, value]): [string, string] => [name, String(value)]),
    ),
    body,
    text: () => body.text(),
  } as unknown as Response;
}

/**
 * What the SDK sends its requests with. Node's own fetch is slower for its web streams, ignores
 * HTTPS_PROXY, and would follow a redirect with the key.
 */
export function transportTo(baseUrl: string): typeof fetch {
  const proxy = baseUrl.startsWith('https:') && getProxyForUrl(baseUrl);
  const dispatcher = proxy ? new ProxyAgent(proxy) : new Agent();
  return (url, { body, headers, signal } = {}) =>
    request(String(url), {
      dispatcher,
      signal,
      method: 'POST',
      body: String(body),
      headers: { ...Object.fromEntries(new Headers(headers)), 'accept-encoding': 'identity' },
    }).then(asResponse, (error: unknown) => {
      // The SDK would report a time-out alike before and after sending.
      const reason = reasonUnreached(error);
      throw reason ? new Unreached(reason) : error;
    });
}
