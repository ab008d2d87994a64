// Deliberately shares nothing with lib/model: this bill is what the ledger is checked against.

const KINDS = ['input', 'output', 'cacheWrite5m', 'cacheWrite1h', 'cacheRead'] as const;

export type Tokens = Record<(typeof KINDS)[number], number>;

/** Dollars per million tokens of each kind. */
export interface Tariff extends Tokens {
  longPrompt?: { overTokens: number; multiplier: number };
}

export const CONTEXT_TOKENS = 1_000_000;
export const MAX_OUTPUT_TOKENS = 128_000;

export const TARIFFS: Record<string, Tariff> = {
  'claude-fable-5-2': { input: 8, output: 40, cacheWrite5m: 10, cacheWrite1h: 16, cacheRead: 0.2 },
  'claude-opus-5-6': { input: 4, output: 20, cacheWrite5m: 5, cacheWrite1h: 8, cacheRead: 0.2 },
  'claude-sonnet-5-6': { input: 2, output: 10, cacheWrite5m: 2.5, cacheWrite1h: 4, cacheRead: 0.1 },
  'claude-haiku-5-5': {
    input: 0.1,
    output: 0.5,
    cacheWrite5m: 0.125,
    cacheWrite1h: 0.2,
    cacheRead: 0.01,
    longPrompt: { overTokens: 100_000, multiplier: 5 },
  },
};

export function chargeNanos(tariff: Tariff, tokens: Tokens, usOnly: boolean): number {
  const prompt = tokens.input + tokens.cacheWrite5m + tokens.cacheWrite1h + tokens.cacheRead;
  const { overTokens = Infinity, multiplier = 1 } = tariff.longPrompt ?? {};
  const picodollars = KINDS.reduce((sum, kind) => sum + tokens[kind] * Math.round(tariff[kind] * 1e6), 0);
  const tenths = (prompt > overTokens ? multiplier : 1) * (usOnly ? 11 : 10);
  return Math.ceil((picodollars * tenths) / 10_000);
}
