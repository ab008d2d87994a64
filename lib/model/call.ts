import { clientFor } from './client';
import { aborted, classify, unusable } from './failure';
import { ReplyBuilder } from './reply';
import { toParams } from './request';
import { staggered } from './stagger';
import type { Endpoint, Failure, ModelRequest, Reply } from './types';

/** Just under the five minutes at which undici gives up with a vaguer error. */
const STALL_MS = 290_000;

export interface CallOptions {
  signal: AbortSignal;
  /** Gets each new piece of the reply's text. */
  onText?: (delta: string) => void;
  /** How long the provider may stay silent before the call counts as failed. */
  stallMs?: number;
}

async function attempt(
  endpoint: Endpoint,
  request: ModelRequest,
  { signal, onText, stallMs = endpoint.stallMs ?? STALL_MS }: CallOptions,
  begun: () => void,
): Promise<Reply | Failure> {
  if (signal.aborted) return aborted(false);
  const builder = new ReplyBuilder();
  let breakage: unknown = 'its reply broke off';
  let hasBegun = false;
  try {
    const options = { signal, timeout: stallMs, streamIdleTimeout: stallMs };
    // Read to the very end: leaving at message_stop would close the connection instead of reusing it.
    for await (const event of await clientFor(endpoint).messages.create(toParams(request), options)) {
      hasBegun = true;
      builder.add(event);
      if (event.type === 'message_start') begun();
      if (event.type === 'content_block_delta' && event.delta.type === 'text_delta')
        onText?.(event.delta.text);
    }
  } catch (error) {
    breakage = error;
  }
  return builder.reply() ?? (signal.aborted ? aborted(true) : classify(breakage, endpoint, hasBegun));
}

/** Makes one attempt and never throws. Retrying is the caller's job, under a new reservation. */
export async function callModel(
  endpoint: Endpoint,
  request: ModelRequest,
  options: CallOptions,
): Promise<Reply | Failure> {
  return (
    unusable(endpoint) ??
    staggered(endpoint, request, options.signal, (begun) => attempt(endpoint, request, options, begun))
  );
}
