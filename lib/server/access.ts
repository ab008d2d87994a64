import { parse as parseCookies } from 'cookie';
import type { AuthOptions } from 'next-auth';
import { Passwords } from './passwords';
import { digestOf, isSameSecret, Secrets } from './secrets';

export interface Credentials {
  cookie?: string;
  authorization?: string;
}

export const bearerToken = ({ authorization }: Credentials): string | undefined =>
  authorization?.match(/^Bearer\b\s*(.*)$/i)?.[1];

/** Decides who is the owner: whoever has the CLI's token, or a session of the present password. */
export class Access {
  readonly passwords: Passwords;
  readonly #cliToken: string;
  readonly #sessionKey: string;
  /** Browsers share cookies between ports, so each installation names its own. */
  readonly #cookiePrefix: string;

  constructor(home: string) {
    const secrets = new Secrets(home);
    this.passwords = new Passwords(secrets);
    this.#cliToken = secrets.lasting('cli-token');
    this.#sessionKey = secrets.lasting('session-key');
    this.#cookiePrefix = `headcount-${digestOf(this.#sessionKey).slice(0, 8)}`;
  }

  async admits(credentials: Credentials): Promise<boolean> {
    const token = bearerToken(credentials);
    if (token !== undefined && isSameSecret(token, this.#cliToken)) return true;

    const cookies = parseCookies(credentials.cookie ?? '');
    for (const secure of [true, false]) {
      if (await this.#isLiveSession(cookies[this.#sessionCookie(secure)])) return true;
    }
    return false;
  }

  /** For one request: a Secure cookie is right over HTTPS, and would loop the sign-in over HTTP. */
  authOptions(secure: boolean): Omit<AuthOptions, 'providers'> {
    const options = { httpOnly: true, sameSite: 'lax', path: '/' } as const;
    return {
      secret: this.#sessionKey,
      session: { strategy: 'jwt' },
      pages: { signIn: '/sign-in', error: '/sign-in' },
      cookies: {
        sessionToken: { name: this.#sessionCookie(secure), options: { ...options, secure } },
        csrfToken: { name: `${this.#cookiePrefix}.csrf`, options },
        callbackUrl: { name: `${this.#cookiePrefix}.callback`, options },
      },
    };
  }

  #sessionCookie(secure: boolean): string {
    return `${secure ? '__Host-' : ''}${this.#cookiePrefix}.session`;
  }

  async #isLiveSession(token: string | undefined): Promise<boolean> {
    if (!token) return false;
    // Loaded late: a server that only answers the CLI never sees a cookie.
    const { decode } = await import('next-auth/jwt');
    const session = await decode({ token, secret: this.#sessionKey }).catch(() => null);
    return session?.sub !== undefined && session.sub === this.passwords.edition();
  }
}
