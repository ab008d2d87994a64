import type Anthropic from '@anthropic-ai/sdk';
import type { Effort } from '@/lib/core/words';

/** Dollars per million tokens. */
export interface Prices {
  input: number;
  output: number;
  cacheWrite5m: number;
  cacheWrite1h: number;
  cacheRead: number;
}

export interface Model {
  id: string;
  label: string;
  prices: Prices;
  /** Past this many prompt tokens, cache included, the whole request costs more. */
  longPrompt?: { overTokens: number; multiplier: number };
  contextTokens: number;
  maxOutputTokens: number;
  /** The day the prices were last checked, as YYYY-MM-DD. */
  checkedOn: string;
  /** Another Anthropic-compatible server. It gets its own key, never the Anthropic one. */
  baseUrl?: string;
}

export interface Endpoint {
  baseUrl: string;
  apiKey: string;
  /** How long it may stay silent, for calls that set no limit of their own. */
  stallMs?: number;
}

export interface Usage {
  input: number;
  output: number;
  cacheWrite5m: number;
  cacheWrite1h: number;
  cacheRead: number;
  usOnly: boolean;
}

export type Block = Anthropic.ContentBlockParam;
export type ToolDefinition = Anthropic.Tool;

export interface Message {
  role: 'user' | 'assistant';
  content: Block[];
}

export interface ModelRequest {
  model: string;
  effort: Effort;
  maxTokens: number;
  system: string;
  tools: ToolDefinition[];
  messages: Message[];
}

export interface Reply {
  type: 'reply';
  /** Safe to store and send back as it is. */
  content: Block[];
  stopReason: Anthropic.StopReason;
  /** Null when the provider reported none. */
  usage: Usage | null;
}

export interface Failure {
  type: 'failure';
  cause: 'transient' | 'out-of-credit' | 'key-rejected' | 'too-long' | 'invalid' | 'aborted';
  /** For the owner: the cause and the cure, never the key. */
  message: string;
  /** False only when the provider surely charged nothing: it refused before the stream, or was not reached. */
  mayBeBilled: boolean;
  retryAfterMs?: number;
}
