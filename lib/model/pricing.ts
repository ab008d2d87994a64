import type { Money } from '@/lib/core/money';
import type { Model, Usage } from './types';

const US_ONLY_MULTIPLIER = 1.1;

// Floats would round 1.1 × 100 up to 111, so prices and multipliers are counted in whole millionths.
const MILLION = 1_000_000n;
const millionths = (value: number): bigint => BigInt(Math.round(value * 1e6));
/** Millionths of a dollar per million tokens are picodollars per token; two multipliers follow. */
const UNITS_PER_NANODOLLAR = 1000n * MILLION * MILLION;

const charge = (tokens: number, price: number): bigint => BigInt(Math.ceil(tokens)) * millionths(price);

function multiplier({ longPrompt }: Model, prompt: number, usOnly: boolean): bigint {
  const forLength = longPrompt && prompt > longPrompt.overTokens ? longPrompt.multiplier : 1;
  return millionths(forLength) * millionths(usOnly ? US_ONLY_MULTIPLIER : 1);
}

const roundUp = (units: bigint): Money => Number((units + UNITS_PER_NANODOLLAR - 1n) / UNITS_PER_NANODOLLAR);

/** Headcount never asks for one-hour caching, so that rate cannot apply. */
const dearestInput = ({ prices }: Model): number =>
  Math.max(prices.input, prices.cacheWrite5m, prices.cacheRead);

export const promptTokens = (usage: Usage): number =>
  usage.input + usage.cacheWrite5m + usage.cacheWrite1h + usage.cacheRead;

export function costOf(model: Model, usage: Usage): Money {
  const { prices } = model;
  const base =
    charge(usage.input, prices.input) +
    charge(usage.output, prices.output) +
    charge(usage.cacheWrite5m, prices.cacheWrite5m) +
    charge(usage.cacheWrite1h, prices.cacheWrite1h) +
    charge(usage.cacheRead, prices.cacheRead);
  return roundUp(base * multiplier(model, promptTokens(usage), usage.usOnly));
}

/** The most a call can cost. It assumes US-only inference, which a workspace can make its default. */
export function worstCase(model: Model, inputTokens: number, maxTokens: number): Money {
  const base = charge(inputTokens, dearestInput(model)) + charge(maxTokens, model.prices.output);
  return roundUp(base * multiplier(model, inputTokens, true));
}
