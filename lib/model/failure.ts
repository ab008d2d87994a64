import { APIConnectionTimeoutError, APIError } from '@anthropic-ai/sdk';
import { messageOf } from '@/lib/core/problem';
import { oneLine, storable } from '@/lib/core/text';
import { Unreached } from './transport';
import type { Endpoint, Failure } from './types';

type Cause = Failure['cause'];

const KEY_CURE = 'Set ANTHROPIC_API_KEY to a valid key, or enter one under Settings.';

const EXPLANATIONS: Record<Exclude<Cause, 'aborted'>, (detail: string) => string> = {
  transient: (detail) => `The model provider could not answer just now (${detail}). Trying again may help.`,
  'out-of-credit': (detail) =>
    `The provider account is out of credit or at its spend limit (${detail}). Add credit or raise the limit there, then resume.`,
  'key-rejected': (detail) => `The provider rejected the API key (${detail}). ${KEY_CURE}`,
  'too-long': (detail) => `The conversation is too long for the model (${detail}). It has to be shortened.`,
  invalid: (detail) =>
    `The provider refused the request (${detail}). Check the model and its server address under Settings.`,
};

const failure = (cause: Cause, message: string, mayBeBilled: boolean): Failure => ({
  type: 'failure',
  cause,
  message,
  mayBeBilled,
});

export const aborted = (mayBeBilled: boolean): Failure =>
  failure('aborted', 'The call was stopped.', mayBeBilled);

/** Settings that no request could be made from. */
export function unusable({ baseUrl, apiKey }: Endpoint): Failure | null {
  if (!/^https?:\/\/[^/@]+(\/|$)/i.test(baseUrl) || !URL.canParse(baseUrl)) {
    const cure = 'Correct ANTHROPIC_BASE_URL, or the address of the model under Settings.';
    return failure('invalid', `The model server's address is not a plain http or https URL. ${cure}`, false);
  }
  if (/[^ -~]/.test(apiKey.trimEnd())) {
    return failure('key-rejected', `The API key holds a line break or a stray character. ${KEY_CURE}`, false);
  }
  return null;
}

/** An error inside a stream has a type but no status. */
const STATUS_OF_TYPE: Record<string, number> = {
  invalid_request_error: 400,
  authentication_error: 401,
  billing_error: 402,
  permission_error: 403,
  not_found_error: 404,
  request_too_large: 413,
};

function causeOf({ status: httpStatus, type, error: body, message }: APIError): Exclude<Cause, 'aborted'> {
  const status = httpStatus ?? STATUS_OF_TYPE[type ?? ''] ?? 500;
  if (status === 402 || /spend_limit_reached/.test(JSON.stringify(body ?? message))) return 'out-of-credit';
  if (status === 400 && /credit balance|usage limit/i.test(message)) return 'out-of-credit';
  if (status === 401 || status === 403) return 'key-rejected';
  if (status === 413) return 'too-long';
  if (status === 400 && /prompt is too long|context (limit|window|length)/i.test(message)) return 'too-long';
  return status >= 500 || status === 408 || status === 409 || status === 429 ? 'transient' : 'invalid';
}

function retryAfter(headers: Headers | undefined): Pick<Failure, 'retryAfterMs'> {
  const value = headers?.get('retry-after');
  if (!value) return {};
  const ms = Number.isNaN(Number(value)) ? Date.parse(value) - Date.now() : Number(value) * 1000;
  return Number.isFinite(ms) ? { retryAfterMs: Math.max(0, ms) } : {};
}

/** `hasBegun`: the stream had given an event before the error. */
export function classify(error: unknown, { baseUrl, apiKey }: Endpoint, hasBegun = false): Failure {
  const key = apiKey.trim();
  const quote = (text: string) => oneLine(storable(key ? text.replaceAll(key, '[key]') : text), 300);

  if (error instanceof Error && error.cause instanceof Unreached) {
    const what = `Could not reach ${new URL(baseUrl).host} (${quote(error.cause.reason)}).`;
    return failure('transient', `${what} Check the network and the server's address.`, false);
  }
  if (error instanceof APIConnectionTimeoutError) {
    return failure('transient', EXPLANATIONS.transient('it went silent'), true);
  }
  if (!(error instanceof APIError)) {
    return failure('transient', EXPLANATIONS.transient(quote(messageOf(error))), true);
  }
  const cause = causeOf(error);
  const said =
    typeof error.apiMessage === 'string' ? `${error.status ?? ''} ${error.apiMessage}` : error.message;
  // An error that is a stream's first event turns the call down, just as a status does.
  const isTurnedDown = error.status !== undefined || (Boolean(error.type) && !hasBegun);
  return {
    ...failure(cause, EXPLANATIONS[cause](quote(said)), !isTurnedDown),
    ...retryAfter(error.headers),
  };
}
