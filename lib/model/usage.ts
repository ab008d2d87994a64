import type Anthropic from '@anthropic-ai/sdk';
import { promptTokens } from './pricing';
import type { Usage } from './types';

/** Gateways leave out fields, and whole reports, that the SDK's types promise. */
type Report<T> = Partial<T> | null | undefined;

/** Reports are cumulative, so the highest is the latest, even where a gateway pads one with zeros. */
const latest = (...counts: (number | null | undefined)[]): number =>
  Math.max(0, ...counts.map((count) => count ?? 0));

/** Null unless both the prompt and the output were counted: half a report would pass for a cheap call. */
export function readUsage(
  first: Report<Anthropic.Usage>,
  last: Report<Anthropic.MessageDeltaUsage>,
): Usage | null {
  if (typeof last?.output_tokens !== 'number') return null;
  const written = latest(first?.cache_creation_input_tokens, last.cache_creation_input_tokens);
  const cacheWrite1h = latest(first?.cache_creation?.ephemeral_1h_input_tokens);
  const counts = {
    input: latest(first?.input_tokens, last.input_tokens),
    output: latest(first?.output_tokens, last.output_tokens),
    cacheWrite5m: latest(first?.cache_creation?.ephemeral_5m_input_tokens, written - cacheWrite1h),
    cacheWrite1h,
    cacheRead: latest(first?.cache_read_input_tokens, last.cache_read_input_tokens),
  };
  const usage = { ...counts, usOnly: first?.inference_geo === 'us' };
  return Object.values(counts).every(Number.isSafeInteger) && promptTokens(usage) > 0 ? usage : null;
}
