import type { Tokens } from './prices';
import type { Prefix } from './prompt';

const MIN_TOKENS = 512;
const LOOK_BACK_BLOCKS = 20;
const LIFETIME_MS = { '5m': 300_000, '1h': 3_600_000 };

export type PromptTokens = Omit<Tokens, 'output'>;

export class PromptCache {
  /** In order of last use, so the expired gather at the front. */
  private readonly entries = new Map<string, { lifetimeMs: number; expiresAt: number }>();

  /** Splits a prompt into what is read, written and neither. Its writes count once `commit` is called. */
  lookUp(model: string, prefixes: Prefix[]): { tokens: PromptTokens; commit(): void } {
    const key = (prefix: Prefix) => `${model} ${prefix.digest}`;
    const marks = prefixes.filter((prefix) => prefix.breakpoint && prefix.tokens >= MIN_TOKENS);
    const hit = marks
      .flatMap((mark) => {
        const index = prefixes.lastIndexOf(mark);
        return prefixes.slice(Math.max(0, index + 1 - LOOK_BACK_BLOCKS), index + 1);
      })
      .findLast((prefix) => (this.entries.get(key(prefix))?.expiresAt ?? 0) > Date.now());

    const readTo = hit?.tokens ?? 0;
    const hourTo = Math.max(readTo, marks.findLast((mark) => mark.breakpoint === '1h')?.tokens ?? 0);
    const writtenTo = marks.at(-1)?.tokens ?? 0;
    return {
      tokens: {
        cacheRead: readTo,
        cacheWrite1h: hourTo - readTo,
        cacheWrite5m: writtenTo - hourTo,
        input: (prefixes.at(-1)?.tokens ?? 0) - writtenTo,
      },
      commit: () => {
        for (const prefix of hit ? [hit, ...marks] : marks) this.keep(key(prefix), prefix.breakpoint ?? '5m');
        this.dropExpired();
      },
    };
  }

  private keep(key: string, ttl: keyof typeof LIFETIME_MS): void {
    const lifetimeMs = Math.max(LIFETIME_MS[ttl], this.entries.get(key)?.lifetimeMs ?? 0);
    this.entries.delete(key);
    this.entries.set(key, { lifetimeMs, expiresAt: Date.now() + lifetimeMs });
  }

  private dropExpired(): void {
    for (const [key, { expiresAt }] of this.entries) {
      if (expiresAt > Date.now()) return;
      this.entries.delete(key);
    }
  }
}
