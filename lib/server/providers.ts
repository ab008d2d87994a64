import type { OAuthConfig } from 'next-auth/providers/oauth';
import { badInput } from '@/lib/core/problem';

/** Each gives as its user's id an identity that is unique among all providers. */
export type OutsideProvider = OAuthConfig<{ id?: number; sub?: string }>;

const GITHUB = 'https://github.com';

const setting = (name: string): string => process.env[`HEADCOUNT_${name}`]?.trim() ?? '';

/** A provider's variables are set all together or not at all. */
function clientOf(prefix: string, more: string[] = []) {
  const names = ['CLIENT_ID', 'CLIENT_SECRET', ...more].map((suffix) => `${prefix}_${suffix}`);
  const missing = names.filter((name) => !setting(name)).map((name) => `HEADCOUNT_${name}`);
  if (missing.length === names.length) return null;
  if (missing.length > 0)
    throw badInput(`Sign-in through ${prefix} is half set up. Set ${missing.join(' and ')} too.`);
  return { clientId: setting(`${prefix}_CLIENT_ID`), clientSecret: setting(`${prefix}_CLIENT_SECRET`) };
}

function address(name: string): string {
  const url = setting(name);
  if (!/^https?:\/\//.test(url) || !URL.canParse(url))
    throw badInput(`HEADCOUNT_${name} must be an address, such as https://accounts.example.com.`);
  return url.replace(/\/$/, '');
}

/** Not next-auth's own, which asks for e-mail addresses, and sends the token to github.com whoever issued it. */
function github(): OutsideProvider | null {
  const client = clientOf('GITHUB');
  if (!client) return null;
  const site = setting('GITHUB_URL') ? address('GITHUB_URL') : GITHUB;
  const issuer = `${site}/login/oauth`;
  return {
    ...client,
    id: 'github',
    name: 'GitHub',
    type: 'oauth',
    issuer,
    authorization: `${issuer}/authorize?scope=read:user`,
    token: `${issuer}/access_token`,
    userinfo: site === GITHUB ? 'https://api.github.com/user' : `${site}/api/v3/user`,
    profile({ id }) {
      if (typeof id !== 'number') throw new Error(`${site} named no account`);
      return { id: `${issuer} ${id}` };
    },
  };
}

function oidc(): OutsideProvider | null {
  const client = clientOf('OIDC', ['ISSUER']);
  if (!client) return null;
  const issuer = address('OIDC_ISSUER');
  return {
    ...client,
    id: 'oidc',
    name: setting('OIDC_NAME') || 'single sign-on',
    type: 'oauth',
    wellKnown: `${issuer}/.well-known/openid-configuration`,
    idToken: true,
    checks: ['pkce', 'state', 'nonce'],
    profile: ({ sub }) => ({ id: `${issuer} ${sub}` }),
  };
}

/** The outside sign-ins that the environment sets up. */
export const outsideProviders = (): OutsideProvider[] => [github(), oidc()].filter((each) => each !== null);
