import { Readable } from 'node:stream';
import { getBOMEncoding, normalizeEncoding, TextDecoder } from '@exodus/bytes/encoding.js';
import { convert } from 'html-to-text';
import { Agent, fetch, ProxyAgent, type Response } from 'undici';
import { badInput, isProblem, messageOf, refused } from '@/lib/core/problem';
import { oneLine, storable } from '@/lib/core/text';
import { type AddressPolicy, isPublicAddress, pinnedTo, routeTo } from './addresses';
import { shallowPart } from './markup';
import { readUpTo } from './read-up-to';

const SECONDS = 30;
const REDIRECT_LIMIT = 10;
const BYTE_LIMIT = 2_000_000;
const TEXT_LIMIT = 60_000;
const TEXT_TYPES = /^(text\/|application\/([\w.-]+\+)?(json|xml|javascript|yaml))/;

export type WebPage = { url: string; text: string } | { needsHost: string };

interface Visit {
  mayVisit(host: string): boolean;
  signal: AbortSignal;
  /** Which addresses may be connected to. By default, public ones. */
  isReachable?: AddressPolicy;
}

/** Reads a page as text. Host and address are checked anew at every redirect. */
export async function readWebPage(address: string, visit: Visit): Promise<WebPage> {
  const deadline = AbortSignal.timeout(SECONDS * 1000);
  const signal = AbortSignal.any([visit.signal, deadline]);
  let url = parseUrl(address);
  try {
    for (let redirects = 0; redirects <= REDIRECT_LIMIT; redirects++) {
      // A name is not even looked up before it is allowed: a DNS query can carry data out.
      if (!visit.mayVisit(url.hostname)) return { needsHost: url.hostname };
      const answer = await request(url, visit.isReachable ?? isPublicAddress, signal);
      if (typeof answer === 'string') return { url: url.href, text: answer };
      url = answer;
    }
  } catch (error) {
    visit.signal.throwIfAborted();
    if (isProblem(error)) throw error;
    const cause = deadline.aborted
      ? `it took over ${SECONDS} seconds`
      : messageOf((error instanceof Error && error.cause) || error);
    throw refused(`${url.href} could not be read: ${cause}. Check the address, or try another source.`);
  }
  throw refused(`${address} redirects more than ${REDIRECT_LIMIT} times. Try another source.`);
}

function parseUrl(address: string, base?: URL): URL {
  const url = URL.canParse(address, base?.href) ? new URL(address, base) : null;
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw badInput(`"${oneLine(address, 200)}" is not a web address. Give one that starts with https://.`);
  }
  if (url.username || url.password) throw badInput('A web address cannot hold a password. Leave it out.');
  return url;
}

/** The page's text, or where it redirects to. */
async function request(url: URL, isReachable: AddressPolicy, signal: AbortSignal): Promise<string | URL> {
  const { upstream, addresses } = await routeTo(url, isReachable);
  const dispatcher = upstream ? new ProxyAgent(upstream.href) : new Agent({ connect: pinnedTo(addresses) });
  try {
    const headers = { 'user-agent': 'Headcount', accept: 'text/html, text/*;q=0.9, */*;q=0.5' };
    const response = await fetch(url, { dispatcher, signal, headers, redirect: 'manual' });
    const location = response.headers.get('location');
    if (location && response.status >= 300 && response.status < 400) return parseUrl(location, url);
    if (!response.ok) throw refused(`${url.href} answered ${response.status}. Try another source.`);
    return await textOf(response);
  } finally {
    await dispatcher.destroy();
  }
}

async function textOf({ headers, body, url }: Response): Promise<string> {
  const type = headers.get('content-type')?.toLowerCase() ?? 'text/plain';
  if (!TEXT_TYPES.test(type)) throw refused(`${url} is ${type}, not text. Find a web page that covers it.`);
  const bytes = body ? await readUpTo(Readable.fromWeb(body), BYTE_LIMIT) : Buffer.alloc(0);
  const [, label = ''] = /charset=["']?([\w-]+)/i.exec(`${type} ${bytes.subarray(0, 1024)}`) ?? [];
  const encoding = getBOMEncoding(bytes) ?? normalizeEncoding(label) ?? 'utf-8';
  const source = new TextDecoder(encoding === 'replacement' ? 'utf-8' : encoding).decode(
    bytes.subarray(0, BYTE_LIMIT),
  );
  const html = type.includes('html') ? shallowPart(source) : null;
  const text = html === null ? source : htmlToText(html, url).trim();
  const isCut = text.length > TEXT_LIMIT || bytes.length > BYTE_LIMIT || (html ?? source) !== source;
  return storable(isCut ? `${text.slice(0, TEXT_LIMIT)}\n[The rest of the page is cut.]` : text);
}

const htmlToText = (html: string, url: string): string =>
  convert(html, {
    wordwrap: false,
    selectors: [
      {
        selector: 'a',
        options: { pathRewrite: (to: string) => (URL.canParse(to, url) ? new URL(to, url).href : to) },
      },
      // Indenting these would rewrite every line once for each level.
      ...['tr', 'blockquote', 'ul', 'ol', 'li'].map((selector) => ({
        selector,
        format: 'block',
        options: { leadingLineBreaks: 1, trailingLineBreaks: 1 },
      })),
      ...['td', 'th'].map((selector) => ({ selector, format: 'inlineSurround', options: { suffix: ' | ' } })),
      ...['h1', 'h2', 'h3', 'h4', 'h5', 'h6'].map((selector) => ({
        selector,
        options: { uppercase: false },
      })),
      ...['img', 'svg', 'nav', 'script', 'style'].map((selector) => ({ selector, format: 'skip' })),
    ],
  });
