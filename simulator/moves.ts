import type Anthropic from '@anthropic-ai/sdk';

export const FAULTS = [
  'rate-limit',
  'server-error',
  'overloaded',
  'overloaded-in-stream',
  'out-of-credit',
  'spend-limit',
  'too-long',
  'cut-stream',
  'stream-error',
  'stall',
  'no-usage',
] as const;
export type Fault = (typeof FAULTS)[number];

/** What the scripted model does with one request. */
export interface Move {
  text?: string;
  /** Hidden and signed unless given; null sends no thinking block at all. */
  thinking?: string | null;
  tools?: { name: string; input: object }[];
  stopReason?: Anthropic.StopReason;
  /** Pads the reply to this many tokens with hidden thinking. */
  outputTokens?: number;
  /** A pause between the start of the response and its content. */
  delayMs?: number;
  /** A pause between deltas. */
  paceMs?: number;
  fault?: Fault;
  /** What a rate limit asks for; 0 unless given. */
  retryAfterSeconds?: number;
}

export const say = (text: string): Move => ({ text });

export const use = (name: string, input: object, text?: string): Move => ({ text, tools: [{ name, input }] });

export const fault = (kind: Fault): Move => ({ fault: kind });
