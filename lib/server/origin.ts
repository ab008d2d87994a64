import type { IncomingHttpHeaders } from 'node:http';
import { isIP } from 'node:net';
import { badInput } from '@/lib/core/problem';
import type { Failure } from './http';

/** The addresses under which this server knows itself. */
export interface Site {
  host: string;
  publicUrl?: URL;
}

const parseUrl = (text: string): URL | null => (URL.canParse(text) ? new URL(text) : null);
const forbidden = (message: string): Failure => ({ kind: 'forbidden', message });

export function parseOrigin(text: string, name: string): URL {
  const url = parseUrl(text);
  if (!url || !/^https?:$/.test(url.protocol) || url.href !== `${url.origin}/`) {
    throw badInput(`${name} must be an address with no path, such as https://headcount.example.com.`);
  }
  return url;
}

/** DNS rebinding needs a name that a stranger controls, so a bare address is always safe. */
const isOurName = (name: string, site: Site): boolean =>
  isIP(name.replace(/^\[|\]$/g, '')) !== 0 ||
  ['localhost', site.host.toLowerCase(), site.publicUrl?.hostname].includes(name);

/** The origin in the browser's address bar, or why the request cannot have come from our own pages. */
export function originOf(headers: IncomingHttpHeaders, site: Site): URL | Failure {
  const scheme = headers['x-forwarded-proto'] === 'https' ? 'https' : 'http';
  const addressed = parseUrl(`${scheme}://${headers.host ?? ''}`);
  if (!addressed || !isOurName(addressed.hostname, site)) {
    return forbidden('Headcount does not answer to this host name. To allow it, set HEADCOUNT_PUBLIC_URL.');
  }

  const foreign = forbidden(
    'The request came from another site. Behind a proxy, set HEADCOUNT_PUBLIC_URL to the address you open.',
  );
  if (headers.origin !== undefined) {
    const origin = parseUrl(headers.origin);
    const isOurs = origin?.origin === site.publicUrl?.origin || origin?.host === addressed.host;
    return origin && isOurs ? origin : foreign;
  }
  // A foreign page's scripts and images come with no Origin, and from another port they carry our cookie.
  if (headers['sec-fetch-site']?.endsWith('-site') && headers['sec-fetch-mode'] !== 'navigate')
    return foreign;

  const { publicUrl } = site;
  return publicUrl && [addressed.host, headers['x-forwarded-host']].includes(publicUrl.host)
    ? publicUrl
    : addressed;
}
