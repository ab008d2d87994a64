import { once } from 'node:events';
import { type IncomingMessage, request } from 'node:http';
import { text } from 'node:stream/consumers';
import { io } from 'socket.io-client';
import { onTestFinished } from 'vitest';
import { findHolder } from '@/lib/server/lock';
import { localToken } from '@/lib/server/secrets';

type Headers = Record<string, string>;

/** Unlike `fetch`, this sends the path and the Host header as given. */
export async function send(url: string, path: string, options: { headers?: Headers; body?: string } = {}) {
  const method = options.body === undefined ? 'GET' : 'POST';
  const outgoing = request(url, { path, method, headers: options.headers, agent: false });
  outgoing.on('error', () => {}).end(options.body);
  const [response] = (await once(outgoing, 'response')) as [IncomingMessage];
  return { status: response.statusCode, headers: response.headers, body: await text(response) };
}

/** One owner command over HTTP. */
export async function command(url: string, headers: Headers, name: string, input: object = {}) {
  const { status, body } = await send(url, `/api/owner/${name}`, { headers, body: JSON.stringify(input) });
  return { status, value: JSON.parse(body) };
}

export const bearer = (token: string) => ({ authorization: `Bearer ${token}` });

export const tokenOf = (link: string) => new URL(link, 'http://localhost').searchParams.get('token')!;

/** A new one-time link for the first owner of a running dashboard. */
export async function passwordLink(home: string): Promise<string> {
  const { url } = (await findHolder(home))!;
  return url + (await command(url, bearer(localToken(home)), 'passwordLink')).value.path;
}

export const join = (link: string, password: string) =>
  signInBy('link', new URL(link).origin, { token: tokenOf(link), password });

export const choosePassword = async (home: string, password: string) =>
  join(await passwordLink(home), password);

export const signIn = (url: string, password: string, headers?: Headers) =>
  signInBy('password', url, { password }, headers);

const cookiesOf = (setCookie: string[] = []) => setCookie.map((line) => line.split(';')[0]).join('; ');

/** The requests that next-auth's client makes. */
async function signInBy(way: string, url: string, fields: Record<string, string>, headers: Headers = {}) {
  const csrf = await send(url, '/api/auth/csrf', { headers });
  const { csrfToken } = JSON.parse(csrf.body);
  const answer = await send(url, `/api/auth/callback/${way}`, {
    headers: {
      ...headers,
      cookie: cookiesOf(csrf.headers['set-cookie']),
      'content-type': 'application/x-www-form-urlencoded',
    },
    body: new URLSearchParams({ csrfToken, ...fields, json: 'true' }).toString(),
  });
  const session = answer.headers['set-cookie']?.find((line) => line.includes('.session='));
  return { session, cookie: cookiesOf(session ? [session] : []), next: new URL(JSON.parse(answer.body).url) };
}

export function openSocket(url: string, extraHeaders: Headers, options: Parameters<typeof io>[1] = {}) {
  const socket = io(url, {
    extraHeaders,
    forceNew: true,
    reconnectionDelay: 50,
    reconnectionDelayMax: 200,
    ...options,
  });
  onTestFinished(() => void socket.close());
  return socket;
}

export function connects(url: string, headers: Headers, transport: 'polling' | 'websocket') {
  const socket = openSocket(url, headers, { transports: [transport], reconnection: false });
  return new Promise<boolean>((resolve) => {
    socket.on('connect', () => resolve(true)).on('connect_error', () => resolve(false));
  });
}
