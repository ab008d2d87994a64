import { EventEmitter, once } from 'node:events';
import type { ServerResponse } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { log } from '@/lib/core/log';

/** Long enough that the next command of a script finds the server warm. */
const LINGER_MS = 5000;
const IDLE_CHECK_MS = 500;

/** Counts requests in progress. */
export class Activity extends EventEmitter<{ drained: [] }> {
  #open = 0;
  #lastSeen = performance.now();

  track(response: ServerResponse): void {
    if (response.closed) return;
    this.#open++;
    response.once('close', () => {
      this.#lastSeen = performance.now();
      if (--this.#open === 0) this.emit('drained');
    });
  }

  async drained(): Promise<void> {
    if (this.#open > 0) await once(this, 'drained');
  }

  /** Resolves once no client has called for a while and the engine has nothing to do. */
  async idle(hasWork: () => Promise<boolean>): Promise<void> {
    this.#lastSeen = performance.now();
    const isQuiet = () => this.#open === 0 && performance.now() - this.#lastSeen > LINGER_MS;
    for (;;) {
      await sleep(IDLE_CHECK_MS);
      try {
        if (isQuiet() && !(await hasWork()) && isQuiet()) return;
      } catch (error) {
        log.warn(error, 'Could not tell whether there is work');
      }
    }
  }
}
