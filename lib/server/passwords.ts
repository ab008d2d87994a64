import { scrypt } from 'node:crypto';
import { EventEmitter } from 'node:events';
import { badInput, refused } from '@/lib/core/problem';
import { digestOf, isSameSecret, randomToken, type Secrets } from './secrets';

const MIN_LENGTH = 8;
const MAX_LENGTH = 1000;
const LINK_LIFETIME_MS = 24 * 60 * 60 * 1000;
const GUESSES_A_MINUTE = 10;

// One of OWASP's settings for scrypt: 32 MB a guess.
const COST = { N: 2 ** 15, r: 8, p: 3, maxmem: 64 * 1024 * 1024 };

const hash = (password: string, salt: string) =>
  new Promise<string>((resolve, reject) =>
    scrypt(password.normalize('NFKC'), salt, 32, COST, (error, key) =>
      error ? reject(error) : resolve(key.toString('base64url')),
    ),
  );

/** The owner's password, and the one-time link that sets it. */
export class Passwords extends EventEmitter<{ changed: [] }> {
  /** When each recent wrong or unfinished guess began. Not by address: behind a proxy there is only one. */
  #guesses: number[] = [];

  constructor(private readonly secrets: Secrets) {
    super();
  }

  isSet(): boolean {
    return this.edition() !== undefined;
  }

  /** Differs each time a password is set. A session carries it, and ends when it changes. */
  edition(): string | undefined {
    return this.secrets.read('password')?.split(':')[0];
  }

  /** Replaces any earlier link. */
  issueLink(origin: string): string {
    const token = randomToken();
    this.secrets.write('password-link', `${digestOf(token)}:${Date.now() + LINK_LIFETIME_MS}`);
    return `${origin}/welcome?token=${token}`;
  }

  isLinkValid(token: string): boolean {
    const [digest, expiry] = this.secrets.read('password-link')?.split(':') ?? [];
    return digest === digestOf(token) && Date.now() < Number(expiry);
  }

  async set({ token, password }: { token: string; password: string }): Promise<void> {
    this.#requireLink(token);
    if (password.length < MIN_LENGTH || password.length > MAX_LENGTH) {
      throw badInput(`Choose a password of ${MIN_LENGTH} to ${MAX_LENGTH} characters.`);
    }
    const salt = randomToken();
    const key = await hash(password, salt);
    // Again, since another request may have used the link meanwhile.
    this.#requireLink(token);
    this.secrets.write('password', `${salt}:${key}`);
    this.secrets.remove('password-link');
    this.#guesses = [];
    this.emit('changed');
  }

  /** The edition of the password when this is it, and otherwise null. */
  async verify(password: string): Promise<string | null> {
    const now = Date.now();
    this.#guesses = this.#guesses.filter((at) => now - at < 60_000);
    if (this.#guesses.length >= GUESSES_A_MINUTE) {
      throw refused('Too many wrong passwords. Wait a minute and try again.');
    }
    this.#guesses.push(now);
    const [salt, key] = this.secrets.read('password')?.split(':') ?? [];
    if (!salt || !key || !isSameSecret(await hash(password, salt), key)) return null;
    this.#guesses = this.#guesses.filter((at) => at !== now);
    return salt;
  }

  #requireLink(token: string): void {
    if (!this.isLinkValid(token)) {
      throw refused('This link has been used or has expired. Run `headcount password-link` for a new one.');
    }
  }
}
