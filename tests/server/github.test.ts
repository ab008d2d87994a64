import { randomUUID } from 'node:crypto';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { serve } from '../support/http';
import { install } from '../support/installation';
import { passwordLink, send, tokenOf } from './browser';

const CLIENT = { id: 'headcount', secret: 'a-client-secret' };

/** GitHub Enterprise's web flow, for whichever account is `signedIn`. */
async function startGitHub() {
  const state = { signedIn: { id: 7, login: 'first', email: null } as object, scopes: new Set<string>() };
  const accounts = new Map<string, object>();
  const url = await serve(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url!, url);
    const reply = (value: object, status = 200) =>
      response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(value));

    if (pathname === '/login/oauth/authorize' && searchParams.get('client_id') === CLIENT.id) {
      const code = randomUUID();
      accounts.set(code, state.signedIn);
      state.scopes.add(searchParams.get('scope')!);
      const back = new URLSearchParams({
        code,
        state: searchParams.get('state')!,
        iss: `${url}/login/oauth`,
      });
      return response.writeHead(302, { location: `${searchParams.get('redirect_uri')}?${back}` }).end();
    }
    if (pathname === '/login/oauth/access_token') {
      const code = new URLSearchParams(await text(request)).get('code')!;
      const isClient = request.headers.authorization === `Basic ${btoa(`${CLIENT.id}:${CLIENT.secret}`)}`;
      // GitHub gives its errors with status 200.
      if (!isClient || !accounts.has(code)) return reply({ error: 'bad_verification_code' });
      return reply({ access_token: `gho_${code}`, token_type: 'bearer', scope: 'read:user' });
    }
    const account = accounts.get(request.headers.authorization?.replace(/^bearer gho_/i, '') ?? '');
    if (pathname === '/api/v3/user' && account) return reply(account);
    reply({ message: 'Not Found' }, 404);
  });
  const env = {
    HEADCOUNT_GITHUB_URL: `${url}/`,
    HEADCOUNT_GITHUB_CLIENT_ID: CLIENT.id,
    HEADCOUNT_GITHUB_CLIENT_SECRET: CLIENT.secret,
  };
  return { state, url, env };
}

test('a GitHub account gets in once a link has tied it to a person, by its id and not its name', async () => {
  const github = await startGitHub();
  const headcount = await install({ env: github.env });
  const { url } = await headcount.serve();

  /** A new browser goes to GitHub and back. Returns the name of whoever it is then signed in as. */
  async function signIn({ link = '', alter = (_back: URL) => {} } = {}) {
    const jar = new Map<string, string>();
    async function visit(path: string, body?: string) {
      const cookie = Array.from(jar, (pair) => pair.join('=')).join('; ');
      const headers = { cookie, 'content-type': 'application/x-www-form-urlencoded' };
      const answer = await send(url, path, { headers, body });
      for (const line of answer.headers['set-cookie'] ?? [])
        jar.set(...(/^(.*?)=([^;]*)/.exec(line)!.slice(1) as [string, string]));
      return answer;
    }
    const { csrfToken } = JSON.parse((await visit('/api/auth/csrf')).body);
    const csrfCookie = [...jar.keys()].find((name) => name.endsWith('.csrf'))!;
    if (link) jar.set(csrfCookie.replace(/csrf$/, 'link'), tokenOf(link));

    const away = new URL(
      (await visit('/api/auth/signin/github', `csrfToken=${csrfToken}`)).headers.location!,
    );
    expect(away.origin).toBe(github.url);
    const back = new URL((await send(github.url, away.pathname + away.search)).headers.location!);
    expect(back.origin + back.pathname).toBe(`${url}/api/auth/callback/github`);
    alter(back);
    await visit(back.pathname + back.search);
    return JSON.parse((await visit('/api/me')).body).name ?? null;
  }

  expect(await signIn()).toBeNull();
  expect(await signIn({ link: await passwordLink(headcount.home) })).toBe('owner');
  github.state.signedIn = { id: 7, login: 'renamed' };
  expect(await signIn()).toBe('owner');
  for (const field of ['state', 'code', 'iss'])
    expect(await signIn({ alter: (back) => back.searchParams.set(field, 'wrong') }), field).toBeNull();

  github.state.signedIn = { id: 8, login: 'first' };
  expect(await signIn()).toBeNull();
  github.state.signedIn = { message: 'No account' };
  expect(await signIn({ link: await passwordLink(headcount.home) })).toBeNull();
  expect([...github.state.scopes]).toEqual(['read:user']);
});

test.for([
  [{ HEADCOUNT_GITHUB_CLIENT_ID: 'a' }, 'Set HEADCOUNT_GITHUB_CLIENT_SECRET too'],
  [
    { HEADCOUNT_GITHUB_CLIENT_ID: 'a', HEADCOUNT_GITHUB_CLIENT_SECRET: 'b', HEADCOUNT_GITHUB_URL: 'nowhere' },
    'HEADCOUNT_GITHUB_URL must be an address',
  ],
] as const)('a mistaken set-up stops serve with its cure: %j', async ([env, cure]) => {
  const { exitCode, stderr } = await (await install({ env })).cli(['serve', '--port', '0']);
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining(cure)]);
});
