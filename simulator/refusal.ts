import type { Fault } from './moves';

/** An HTTP error in the API's own shape. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    readonly type: string,
    message: string,
    readonly errorCode?: string,
  ) {
    super(message);
  }

  get body() {
    const details = this.errorCode && { error_code: this.errorCode };
    return { type: 'error', error: { type: this.type, message: this.message, details } };
  }
}

export const invalid = (message: string) => new Refusal(400, 'invalid_request_error', message);

export const tooLong = (tokens: number, limit: number) =>
  invalid(`prompt is too long: ${tokens} tokens > ${limit} maximum`);

export const OVERLOADED = new Refusal(529, 'overloaded_error', 'Overloaded');

/** The faults that strike before the stream, and so cost nothing. */
export const HTTP_FAULTS: Partial<Record<Fault, Refusal>> = {
  'rate-limit': new Refusal(429, 'rate_limit_error', 'This request would exceed your rate limit.'),
  'server-error': new Refusal(500, 'api_error', 'Internal server error'),
  overloaded: OVERLOADED,
  'overloaded-in-stream': OVERLOADED,
  'out-of-credit': invalid('Your credit balance is too low to access the Anthropic API.'),
  'spend-limit': new Refusal(429, 'rate_limit_error', 'Spend limit reached.', 'enforced_spend_limit_reached'),
  'too-long': tooLong(1_000_001, 1_000_000),
};
