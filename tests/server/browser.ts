import { once } from 'node:events';
import { type IncomingMessage, request } from 'node:http';
import { text } from 'node:stream/consumers';
import { io } from 'socket.io-client';
import { onTestFinished } from 'vitest';
import { Passwords } from '@/lib/server/passwords';
import { Secrets } from '@/lib/server/secrets';

type Headers = Record<string, string>;

/** Unlike `fetch`, this sends the path and the Host header as given. */
export async function send(url: string, path: string, options: { headers?: Headers; body?: string } = {}) {
  const method = options.body === undefined ? 'GET' : 'POST';
  const outgoing = request(url, { path, method, headers: options.headers, agent: false });
  outgoing.on('error', () => {}).end(options.body);
  const [response] = (await once(outgoing, 'response')) as [IncomingMessage];
  return { status: response.statusCode, headers: response.headers, body: await text(response) };
}

export const tokenOf = (link: string) => new URL(link).searchParams.get('token')!;

export async function choosePassword(home: string, password: string) {
  const passwords = new Passwords(new Secrets(home));
  await passwords.set({ token: tokenOf(passwords.issueLink('http://localhost')), password });
}

const cookiesOf = (setCookie: string[] = []) => setCookie.map((line) => line.split(';')[0]).join('; ');

/** The requests that next-auth's client makes. */
export async function signIn(url: string, password: string, headers: Headers = {}) {
  const csrf = await send(url, '/api/auth/csrf', { headers });
  const { csrfToken } = JSON.parse(csrf.body);
  const answer = await send(url, '/api/auth/callback/password', {
    headers: {
      ...headers,
      cookie: cookiesOf(csrf.headers['set-cookie']),
      'content-type': 'application/x-www-form-urlencoded',
    },
    body: new URLSearchParams({ csrfToken, password, json: 'true' }).toString(),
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
