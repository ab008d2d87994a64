import type { IncomingMessage, ServerResponse } from 'node:http';
import { type Access, bearerToken } from './access';
import { type Failure, MAX_BODY_MB, sendFailure, UNAUTHORISED } from './http';
import { originOf, type Site } from './origin';
import type { Actor } from './rights';

/** Everything else needs a session or a token. */
const PUBLIC_PATHS = [
  /^\/(sign-in|welcome)$/,
  /^\/api\/health$/,
  /^\/api\/auth\//,
  /^\/_next\/static\//,
  /^\/(favicon\.ico|icon\.svg)$/,
];

const MAX_STRANGER_BODY_BYTES = 64 * 1024;

export const pathOf = (request: IncomingMessage): string => request.url?.split('?')[0] ?? '/';

function checkSize({ headers }: IncomingMessage, isKnown: boolean): Failure | null {
  if (headers['transfer-encoding']) {
    return { kind: 'bad-input', message: 'Send the request with a Content-Length.' };
  }
  const limit = isKnown ? MAX_BODY_MB * 2 ** 20 : MAX_STRANGER_BODY_BYTES;
  return Number(headers['content-length'] ?? 0) > limit
    ? { kind: 'too-large', message: `The request is over the limit of ${limit} bytes. Send less at a time.` }
    : null;
}

/** The one check that every request and socket passes. A stranger, at a public path, has no actor. */
export async function inspect(
  request: IncomingMessage,
  site: Site,
  access: Access,
): Promise<Failure | { actor: Actor | null }> {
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

  const actor = await access.identify(headers);
  if (!PUBLIC_PATHS.some((path) => path.test(url.pathname))) {
    if (!actor) return UNAUTHORISED;
    if (actor.role === 'agent' && !url.pathname.startsWith('/api/'))
      return { kind: 'forbidden', message: 'An agent’s token is for the API alone.' };
  }
  return checkSize(request, actor !== null) ?? { actor };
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
