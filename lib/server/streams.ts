import { log } from '@/lib/core/log';
import type { Access, Credentials } from './access';

const CHECK_EVERY_MS = 1000;

/**
 * A stream meets the gate only once, so its credentials are checked again for as long as it is open.
 * Asking beats being told: it also catches an expired session, and a revocation on another server.
 */
export class Streams {
  /** By credentials, so that a person's many tabs cost one look-up. */
  readonly #open = new Map<string, Set<() => void>>();
  #timer?: NodeJS.Timeout;

  constructor(private readonly access: Access) {}

  /** Calls `end` once the credentials no longer hold, unless the returned function is called first. */
  guard({ cookie, authorization }: Credentials, end: () => void): () => void {
    const key = JSON.stringify({ cookie, authorization });
    const enders = this.#open.get(key) ?? new Set();
    this.#open.set(key, enders.add(end));
    this.#checkSoon();
    return () => {
      if (enders.delete(end) && enders.size === 0) this.#open.delete(key);
    };
  }

  #checkSoon(): void {
    this.#timer ??= setTimeout(async () => {
      await this.#check().catch((error) => log.warn(error, 'Could not check the open streams'));
      this.#timer = undefined;
      if (this.#open.size > 0) this.#checkSoon();
    }, CHECK_EVERY_MS).unref();
  }

  async #check(): Promise<void> {
    for (const [key, enders] of [...this.#open]) {
      if (!(await this.access.identify(JSON.parse(key)))) for (const end of [...enders]) end();
    }
  }
}
