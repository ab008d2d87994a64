import { createHash, randomBytes, timingSafeEqual } from 'node:crypto';
import { existsSync, linkSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';

type SecretName = 'cli-token' | 'session-key' | 'password' | 'password-link';

export const randomToken = (): string => randomBytes(32).toString('base64url');
export const digestOf = (text: string): string => createHash('sha256').update(text).digest('hex');

export const isSameSecret = (given: string, known: string): boolean =>
  timingSafeEqual(Buffer.from(digestOf(given)), Buffer.from(digestOf(known)));

/** One private file for each secret, in the data folder. A reader never sees half of one. */
export class Secrets {
  readonly #folder: string;

  constructor(home: string) {
    this.#folder = path.join(home, 'secrets');
    mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
  }

  read(name: SecretName): string | null {
    const file = path.join(this.#folder, name);
    return existsSync(file) ? readFileSync(file, 'utf8') : null;
  }

  write(name: SecretName, value: string): void {
    this.#publish(name, value, renameSync);
  }

  remove(name: SecretName): void {
    rmSync(path.join(this.#folder, name), { force: true });
  }

  /** A random value, made on first use. Of processes that race to make it, all get the winner's. */
  lasting(name: SecretName): string {
    const value = this.read(name);
    if (value !== null) return value;
    try {
      this.#publish(name, randomToken(), linkSync);
    } catch (error) {
      if (this.read(name) === null) throw error;
    }
    return this.lasting(name);
  }

  #publish(name: SecretName, value: string, move: (from: string, to: string) => void): void {
    const draft = path.join(this.#folder, `.${randomToken()}`);
    try {
      writeFileSync(draft, value, { mode: 0o600, flush: true });
      move(draft, path.join(this.#folder, name));
    } finally {
      rmSync(draft, { force: true });
    }
  }
}
