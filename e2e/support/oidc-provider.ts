import { createHash, generateKeyPairSync, randomUUID, sign } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

const CLIENT = { id: 'headcount', secret: 'a-client-secret' };

/** An OpenID provider that signs in `account.sub` with no questions, and checks the secret and PKCE. */
export async function startOidcProvider() {
  const { publicKey, privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
  const account = { sub: 'nobody' };
  const grants = new Map<string, URLSearchParams>();

  function idToken(nonce: string | null) {
    const iat = Math.floor(Date.now() / 1000);
    const claims = { iss: issuer, aud: CLIENT.id, sub: account.sub, nonce, iat, exp: iat + 600 };
    const signed = [{ alg: 'RS256' }, claims]
      .map((part) => Buffer.from(JSON.stringify(part)).toString('base64url'))
      .join('.');
    return `${signed}.${sign('sha256', Buffer.from(signed), privateKey).toString('base64url')}`;
  }

  const server = createServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url!, issuer);
    const reply = (value: object, status = 200) =>
      response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(value));

    if (pathname === '/authorize') {
      const code = randomUUID();
      grants.set(code, searchParams);
      const back = new URLSearchParams({ code, state: searchParams.get('state')! });
      return response.writeHead(302, { location: `${searchParams.get('redirect_uri')}?${back}` }).end();
    }
    if (pathname === '/token') {
      const form = new URLSearchParams(await text(request));
      const grant = grants.get(form.get('code')!);
      const challenge = createHash('sha256')
        .update(form.get('code_verifier') ?? '')
        .digest('base64url');
      const isClient = request.headers.authorization === `Basic ${btoa(`${CLIENT.id}:${CLIENT.secret}`)}`;
      return isClient && grant?.get('code_challenge') === challenge
        ? reply({ access_token: 'unused', token_type: 'Bearer', id_token: idToken(grant.get('nonce')) })
        : reply({ error: 'invalid_grant' }, 400);
    }
    if (pathname === '/keys') return reply({ keys: [publicKey.export({ format: 'jwk' })] });
    reply({
      issuer,
      authorization_endpoint: `${issuer}/authorize`,
      token_endpoint: `${issuer}/token`,
      jwks_uri: `${issuer}/keys`,
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const issuer = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  return {
    account,
    env: {
      HEADCOUNT_OIDC_ISSUER: issuer,
      HEADCOUNT_OIDC_CLIENT_ID: CLIENT.id,
      HEADCOUNT_OIDC_CLIENT_SECRET: CLIENT.secret,
      HEADCOUNT_OIDC_NAME: 'Company login',
    },
    close: () => server.close().closeAllConnections(),
  };
}
