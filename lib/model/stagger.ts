import { setTimeout as sleep } from 'node:timers/promises';
import type { Endpoint, ModelRequest } from './types';

const MAX_WAIT_MS = 1000;
/** The cache takes no prefix under 512 tokens, and a token is at least a character. */
const MIN_CACHED_LENGTH = 512;

interface Siblings {
  inFlight: number;
  /** Fires once any of their responses has begun, which is when the shared prefix can be read. */
  warm: AbortController;
}

const groups = new Map<string, Siblings>();

/** Null when waiting would save nothing: a conversation under way has cached its own prefix. */
function sharedPrefix(
  { baseUrl }: Endpoint,
  { model, system, tools, messages }: ModelRequest,
): string | null {
  if (messages.some((message) => message.role === 'assistant')) return null;
  const prefix = JSON.stringify(tools) + system;
  return prefix.length < MIN_CACHED_LENGTH ? null : `${baseUrl} ${model} ${prefix}`;
}

/**
 * Siblings that start together would each pay to write the same prefix to the cache. This sends
 * the first alone, and the rest once it calls `begun` or ends. Nothing is kept after the last one.
 */
export async function staggered<T>(
  endpoint: Endpoint,
  request: ModelRequest,
  signal: AbortSignal,
  send: (begun: () => void) => Promise<T>,
): Promise<T> {
  const prefix = sharedPrefix(endpoint, request);
  if (prefix === null) return send(() => {});

  const group = groups.get(prefix) ?? { inFlight: 0, warm: new AbortController() };
  groups.set(prefix, group);
  group.inFlight += 1;
  try {
    if (group.inFlight > 1 && !group.warm.signal.aborted) {
      const cutShort = AbortSignal.any([signal, group.warm.signal]);
      await sleep(MAX_WAIT_MS, undefined, { signal: cutShort }).catch(() => {});
    }
    return await send(() => group.warm.abort());
  } finally {
    if (!signal.aborted) group.warm.abort();
    group.inFlight -= 1;
    if (group.inFlight === 0) groups.delete(prefix);
  }
}
