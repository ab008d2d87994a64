import { readdirSync, statSync } from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { COMMANDS } from '@/lib/owner/commands';
import { type Installation, openInstallation } from '../support/installation';
import { choosePassword, connects, send, signIn } from './browser';

const PASSWORD = 'correct horse battery';
const PUBLIC_URL = 'https://headcount.test';

let headcount: Installation;
let url: string;
let cookie: string;
let authorization: string;

beforeAll(async () => {
  headcount = await openInstallation();
  await headcount.serve('--public-url', PUBLIC_URL);
  url = (await headcount.server())!.url;
  await choosePassword(headcount.home, PASSWORD);
  ({ cookie } = await signIn(url, PASSWORD));
  authorization = `Bearer ${headcount.token()}`;
});
afterAll(() => headcount.close());

const command = (name: string, headers: Record<string, string>, body = '{}') =>
  send(url, `/api/owner/${name}`, { headers, body });

describe('a stranger', () => {
  test('is refused every owner command', async () => {
    for (const name of Object.keys(COMMANDS)) expect((await command(name, {})).status, name).toBe(401);
    expect((await send(url, '/api/follow', { body: '{}' })).status).toBe(401);
  });

  test.each([
    '/',
    '/settings',
    '/no-such-page',
    '/sign-in/../settings',
    '/_next/static/%2e%2e/%2e%2e/settings',
  ])('is sent from %s to sign in', async (page) => {
    expect(await send(url, page)).toMatchObject({ status: 307, headers: { location: '/sign-in' } });
  });

  test('can reach the health check and the sign-in page, which cannot be framed', async () => {
    expect((await send(url, '/api/health')).status).toBe(200);
    const page = await send(url, '/sign-in');
    expect(page.status).toBe(200);
    expect(page.headers['content-security-policy']).toContain("frame-ancestors 'none'");
    expect(page.headers['x-content-type-options']).toBe('nosniff');
  });

  test('gets pages whose every script carries a nonce that is new each time', async () => {
    const nonces = new Set();
    for (const headers of [{}, { 'content-security-policy': "script-src 'nonce-mine'" }] as Record<
      string,
      string
    >[]) {
      const page = await send(url, '/sign-in', { headers });
      const [, nonce] = String(page.headers['content-security-policy']).match(
        /script-src 'nonce-([\w-]{43})' 'strict-dynamic';/,
      )!;
      nonces.add(nonce);
      for (const script of page.body.match(/<script[^>]*>/g)!) expect(script).toContain(`nonce="${nonce}"`);
    }
    expect(nonces.size).toBe(2);
  });

  test.each(['Bearer wrong', 'Bearer ', 'Bearer null'])('gets 401 for the token in "%s"', async (bad) => {
    const answer = await command('runs', { authorization: bad });
    expect(answer.status).toBe(401);
    expect(JSON.parse(answer.body).error.kind).toBe('unauthorised');
    expect((await send(url, '/', { headers: { authorization: bad } })).status).toBe(401);
  });

  test('gets no session for a wrong password', async () => {
    expect((await signIn(url, 'not the password')).session).toBeUndefined();
  });

  test('cannot send a large body to a public path', async () => {
    const headers = { 'content-length': '1000000' };
    expect((await send(url, '/api/auth/callback/password', { headers, body: '' })).status).toBe(413);
  });
});

describe('the owner', () => {
  test('is let in by the token and by the session', async () => {
    expect(await command('runs', { authorization })).toMatchObject({ status: 200, body: '[]' });
    expect(await command('runs', { cookie, origin: url })).toMatchObject({ status: 200, body: '[]' });
    expect((await send(url, '/', { headers: { cookie } })).status).toBe(200);
  });

  test.each([
    ['submit', '{"need":""}', 400, 'bad-input'],
    ['runs', '{not json', 400, 'bad-input'],
    ['run', '{"runId":"run_missing"}', 404, 'not-found'],
    ['constructor', '{}', 404, 'not-found'],
  ])('is told what is wrong with %s %s', async (name, body, status, kind) => {
    const answer = await command(name, { authorization }, body);
    expect(answer.status).toBe(status);
    expect(JSON.parse(answer.body)).toEqual({ error: { kind, message: expect.any(String) } });
  });

  test('is refused a body past the limit before sending it', async () => {
    expect((await command('importPayoff', { authorization, 'content-length': String(2 ** 30) })).status).toBe(
      413,
    );
  });

  test('is given an OpenAPI document with every command and its input', async () => {
    const { paths } = JSON.parse((await send(url, '/api/openapi.json', { headers: { authorization } })).body);
    for (const [name, { about }] of Object.entries(COMMANDS))
      expect(paths[`/api/owner/${name}`].post.summary).toBe(about);
    expect(paths['/api/owner/submit'].post.requestBody.content['application/json'].schema).toMatchObject({
      required: ['need'],
      properties: { care: { enum: ['light', 'medium', 'high', 'xhigh', 'max'], default: 'medium' } },
    });
  });

  test('keeps secrets that no other user can read', () => {
    const secrets = path.join(headcount.home, 'secrets');
    expect(statSync(headcount.home).mode & 0o777).toBe(0o700);
    expect(readdirSync(secrets).map((name) => statSync(path.join(secrets, name)).mode & 0o777)).toEqual([
      0o600,
    ]);
  });
});

describe('another site, in the signed-in owner’s browser', () => {
  test.each<Record<string, string>>([
    { origin: 'https://other.test' },
    { origin: 'http://127.0.0.1:1' },
    { origin: 'null' },
    { 'sec-fetch-site': 'same-site', 'sec-fetch-mode': 'no-cors' },
    { host: 'rebound.test', origin: 'http://rebound.test' },
    { host: 'rebound.test', 'x-forwarded-host': 'headcount.test' },
  ])('is refused with %o', async (headers) => {
    expect((await command('runs', { cookie, ...headers })).status).toBe(403);
  });
});

describe.each(['polling', 'websocket'] as const)('the socket over %s', (transport) => {
  test('opens for the owner', async () => {
    expect(await connects(url, { cookie, origin: url }, transport)).toBe(true);
    expect(await connects(url, { authorization }, transport)).toBe(true);
  });

  test('stays shut to strangers, bad tokens and other sites', async () => {
    expect(await connects(url, { origin: url }, transport)).toBe(false);
    expect(await connects(url, { authorization: 'Bearer wrong' }, transport)).toBe(false);
    expect(await connects(url, { cookie, origin: 'https://other.test' }, transport)).toBe(false);
  });
});

describe('signing in', () => {
  test('over plain HTTP sets a cookie that is not Secure, and stays on that address', async () => {
    const { session, next } = await signIn(url, PASSWORD, { origin: url });
    expect(session).toContain('HttpOnly');
    expect(session).not.toContain('Secure');
    expect(next.origin).toBe(url);
  });

  test.each<Record<string, string>>([
    { host: 'headcount.test', 'x-forwarded-proto': 'https', origin: PUBLIC_URL },
    { origin: PUBLIC_URL },
  ])('behind an HTTPS proxy that sends %o sets a Secure cookie that opens the socket', async (proxied) => {
    const { session, cookie, next } = await signIn(url, PASSWORD, proxied);
    expect(session).toContain('Secure');
    expect(next.origin).toBe(PUBLIC_URL);
    expect(await connects(url, { ...proxied, cookie }, 'websocket')).toBe(true);
  });

  test('with a new password ends older sessions', async () => {
    await choosePassword(headcount.home, 'a newer password');
    expect((await command('runs', { cookie })).status).toBe(401);
    const fresh = await signIn(url, 'a newer password');
    expect((await command('runs', { cookie: fresh.cookie })).status).toBe(200);
  });
});
