import { parse as parseCookies } from 'cookie';
import { eq } from 'drizzle-orm';
import type { AuthOptions } from 'next-auth';
import { digestOf } from '@/lib/core/digest';
import { type Db, only } from '@/lib/db/db';
import { people, sharedSecrets } from '@/lib/db/schema/access';
import { agentTokenOf, isSameSecret, randomToken } from '@/lib/owner/access/secret';
import { findToken } from '@/lib/owner/access/tokens';
import type { Actor } from './rights';
import { localToken } from './secrets';
import { SignIn } from './sign-in';

export interface Credentials {
  cookie?: string;
  authorization?: string;
}

/** Whoever can read the data folder. No person's name can hold brackets. */
const LOCAL = '(local)';

export const bearerToken = ({ authorization }: Credentials): string | undefined =>
  authorization?.match(/^Bearer\b\s*(.*)$/i)?.[1];

/** Says who a request is from. It asks the database each time, so every server sees a change at once. */
export class Access {
  readonly signIn: SignIn;
  /** Carries a one-time link through an outside provider's pages. */
  readonly linkCookie: string;
  /** Browsers share cookies between ports, so each installation names its own. */
  private readonly cookiePrefix: string;

  static async open(db: Db, home: string): Promise<Access> {
    const name = 'session-key';
    await db.insert(sharedSecrets).values({ name, value: randomToken() }).onConflictDoNothing();
    const { value } = only(await db.select().from(sharedSecrets).where(eq(sharedSecrets.name, name)));
    return new Access(db, localToken(home), value);
  }

  private constructor(
    private readonly db: Db,
    private readonly localToken: string,
    private readonly sessionKey: string,
  ) {
    this.signIn = new SignIn(db);
    this.cookiePrefix = `headcount-${digestOf(sessionKey).slice(0, 8)}`;
    this.linkCookie = `${this.cookiePrefix}.link`;
  }

  /** Null for a stranger. A session counts beside a token that is not ours, which a proxy may add. */
  async identify(credentials: Credentials): Promise<Actor | null> {
    const token = bearerToken(credentials);
    const cookies = parseCookies(credentials.cookie ?? '');
    return (
      (token ? await this.#bearer(token) : null) ??
      (await this.#signedIn(cookies[this.#sessionCookie(true)])) ??
      this.#signedIn(cookies[this.#sessionCookie(false)])
    );
  }

  /** For one request: a Secure cookie is right over HTTPS, and would loop the sign-in over HTTP. */
  authOptions(secure: boolean): Omit<AuthOptions, 'providers'> {
    const options = { httpOnly: true, sameSite: 'lax', path: '/' } as const;
    return {
      secret: this.sessionKey,
      session: { strategy: 'jwt' },
      pages: { signIn: '/sign-in', error: '/sign-in' },
      cookies: {
        sessionToken: { name: this.#sessionCookie(secure), options: { ...options, secure } },
        csrfToken: { name: `${this.cookiePrefix}.csrf`, options },
        callbackUrl: { name: `${this.cookiePrefix}.callback`, options },
      },
    };
  }

  #sessionCookie(secure: boolean): string {
    return `${secure ? '__Host-' : ''}${this.cookiePrefix}.session`;
  }

  async #bearer(secret: string): Promise<Actor | null> {
    const local = { personId: null, name: LOCAL, isLocal: true } as const;
    if (isSameSecret(secret, this.localToken)) return { ...local, role: 'owner', via: 'command line' };
    if (isSameSecret(secret, agentTokenOf(this.localToken))) return { ...local, role: 'agent', via: 'MCP' };
    const token = await findToken(this.db, secret);
    if (!token) return null;
    const via = `${token.role === 'agent' ? 'agent token' : 'token'} ${token.name}`;
    return { personId: token.issuer, name: token.madeBy ?? LOCAL, role: token.role, via };
  }

  async #signedIn(token: string | undefined): Promise<Actor | null> {
    if (!token) return null;
    // Loaded late: a server that only answers the CLI never sees a cookie.
    const { decode } = await import('next-auth/jwt');
    const edition = (await decode({ token, secret: this.sessionKey }).catch(() => null))?.sub;
    const [person] = edition ? await this.db.select().from(people).where(eq(people.edition, edition)) : [];
    return person ? { personId: person.id, name: person.name, role: person.role, via: 'dashboard' } : null;
  }
}
