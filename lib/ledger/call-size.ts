import type { Money } from '@/lib/core/money';
import type { Effort } from '@/lib/core/words';
import { costOf, worstCase } from '@/lib/model/pricing';
import type { Block, Failure, Model, ModelRequest, Reply } from '@/lib/model/types';
import type { Bill } from './ledger';

/** Thinking counts against `max_tokens`, so a smaller call would buy nothing. */
export const LEAST_OUTPUT = 1024;
/** Rather than squeeze a call below this, wait for other calls to settle. */
export const DECENT_OUTPUT = 4096;
/** What the API adds around system and tools, beyond the bytes that are sent. */
export const REQUEST_OVERHEAD = 1000;
/** The tool results that a wrap-up call is sure to afford. Longer ones are cut to fit. */
export const WRAP_UP_RESULTS = 3000;

const FULL_OUTPUT: Record<Effort, number> = {
  low: 12_000,
  medium: 16_000,
  high: 32_000,
  xhigh: 64_000,
  max: 64_000,
};

export const fullOutput = (model: Model, effort: Effort): number =>
  Math.min(FULL_OUTPUT[effort], model.maxOutputTokens);

/** No token is shorter than a byte. */
export const tokenBound = (content: unknown): number => Buffer.byteLength(JSON.stringify(content));

/** The API scales an image down to at most 4,784 tokens, whatever its bytes. */
const IMAGE_TOKENS = 6000;

export const contentTokens = (content: Block[]): number =>
  content.reduce((sum, block) => sum + (block.type === 'image' ? IMAGE_TOKENS : tokenBound(block)), 0);

/** An upper bound on what a request holds beside its messages. */
export const briefingTokens = ({ system, tools }: Pick<ModelRequest, 'system' | 'tools'>): number =>
  tokenBound([system, tools]) + REQUEST_OVERHEAD;

export interface Call {
  model: Model;
  inputTokens: number;
  /** How many short calls must still be affordable after this one. */
  keepBack: number;
}

export const keptFor = ({ model, inputTokens, keepBack }: Call, maxTokens: number): Money =>
  keepBack * worstCase(model, inputTokens + maxTokens + WRAP_UP_RESULTS, LEAST_OUTPUT);

export const fundsFor = (call: Call, maxTokens: number): Money =>
  worstCase(call.model, call.inputTokens, maxTokens) + keptFor(call, maxTokens);

/** The largest `max_tokens`, up to `wanted`, that these funds cover; 0 when they cover none. */
export function largestOutput(call: Call, wanted: number, funds: Money): number {
  if (fundsFor(call, wanted) <= funds) return wanted;
  let [fits, tooLarge] = [0, wanted];
  while (tooLarge - fits > 1) {
    const middle = Math.floor((fits + tooLarge) / 2);
    if (fundsFor(call, middle) <= funds) fits = middle;
    else tooLarge = middle;
  }
  return fits;
}

export function billFor(model: Model, answer: Reply | Failure): Bill {
  if (answer.type === 'failure') return answer.mayBeBilled ? 'unknown' : 'nothing';
  return answer.usage ? { cost: costOf(model, answer.usage), usage: answer.usage } : 'unknown';
}
