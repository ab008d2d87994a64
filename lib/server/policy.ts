import type { IncomingMessage, ServerResponse } from 'node:http';
import { randomToken } from '@/lib/owner/access/secret';

const HEADERS = new Map([
  ['cross-origin-opener-policy', 'same-origin'],
  ['cross-origin-resource-policy', 'same-origin'],
  ['referrer-policy', 'same-origin'],
  ['x-content-type-options', 'nosniff'],
  ['x-frame-options', 'DENY'],
]);

const policyFor = (nonce: string) =>
  [
    "default-src 'self'",
    `script-src 'nonce-${nonce}' 'strict-dynamic'`,
    "worker-src 'self'",
    // Charts and dialogs style themselves inline. A style can load nothing from another host.
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data:",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ].join('; ');

/** Pages show text that agents wrote. Should any of it become markup, it runs nothing and sends nothing. */
export function setSecurityHeaders(request: IncomingMessage, response: ServerResponse): void {
  const nonce = randomToken();
  response.setHeaders(HEADERS).setHeader('content-security-policy', policyFor(nonce));
  // Next takes the nonce for its scripts from the request's policy; a layout's own script takes `x-nonce`.
  Object.assign(request.headers, { 'content-security-policy': policyFor(nonce), 'x-nonce': nonce });
}
