import type { IncomingMessage, ServerResponse } from 'node:http';
import { type Access, bearerToken } from './access';
import { type Failure, MAX_BODY_MB, sendFailure } from './http';
import { originOf, type Site } from './origin';

/** Everything else needs the owner's session or the CLI's token. */
const PUBLIC_PATHS = [
  /^\/(sign-in|welcome)$/,
  /^\/api\/health$/,
  /^\/api\/auth\//,
  /^\/_next\/static\//,
  /^\/(favicon\.ico|icon\.svg)$/,
];

const MAX_STRANGER_BODY_BYTES = 64 * 1024;

export const SECURITY_HEADERS = new Map([
  [
    'content-security-policy',
    // Next starts each page with inline scripts. Nothing may load from, or be sent to, another host.
    "default-src 'self'; script-src 'self' 'unsafe-inline'; style-src 'self' 'unsafe-inline'; " +
      "img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
  ],
  ['cross-origin-resource-policy', 'same-origin'],
  ['referrer-policy', 'same-origin'],
  ['x-content-type-options', 'nosniff'],
  ['x-frame-options', 'DENY'],
]);

export const pathOf = (request: IncomingMessage): string => request.url?.split('?')[0] ?? '/';

function checkSize({ headers }: IncomingMessage, isOwner: boolean): Failure | null {
  if (headers['transfer-encoding']) {
    return { kind: 'bad-input', message: 'Send the request with a Content-Length.' };
  }
  const limit = isOwner ? MAX_BODY_MB * 2 ** 20 : MAX_STRANGER_BODY_BYTES;
  return Number(headers['content-length'] ?? 0) > limit
    ? { kind: 'too-large', message: `The request is over the limit of ${limit} bytes. Send less at a time.` }
    : null;
}

/** The one check that every request and socket passes. Null lets it in. */
export async function inspect(request: IncomingMessage, site: Site, access: Access): Promise<Failure | null> {
  const { headers } = request;
  const origin = originOf(headers, site);
  if (!(origin instanceof URL)) return origin;
  if (!request.url?.startsWith('/'))
    return { kind: 'bad-input', message: 'The path must start with a slash.' };

  // What lies behind the gate sees only the path and origin that were judged here.
  const url = new URL(`http://localhost${request.url}`);
  request.url = url.pathname + url.search;
  headers['x-forwarded-host'] = origin.host;
  headers['x-forwarded-proto'] = origin.protocol.slice(0, -1);

  const isOwner = await access.admits(headers);
  if (!isOwner && !PUBLIC_PATHS.some((path) => path.test(url.pathname))) {
    return {
      kind: 'unauthorised',
      message: 'Sign in, or send the token in the data folder’s secrets/cli-token.',
    };
  }
  return checkSize(request, isOwner);
}

/** A person who opens a page is sent to sign in; a program is told why it was refused. */
export function turnAway(request: IncomingMessage, response: ServerResponse, failure: Failure): void {
  const opensPage =
    request.method === 'GET' &&
    bearerToken(request.headers) === undefined &&
    !/^\/(api|socket\.io)\//.test(pathOf(request));
  if (failure.kind === 'unauthorised' && opensPage) response.writeHead(307, { location: '/sign-in' }).end();
  else sendFailure(response, failure);
}
