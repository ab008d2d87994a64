import type { IncomingMessage, ServerResponse } from 'node:http';
import { badInput, isProblem, type ProblemKind } from '@/lib/core/problem';
import { Forbidden } from './rights';

export type ErrorKind =
  | ProblemKind
  | 'unauthorised'
  | 'forbidden'
  | 'too-large'
  | 'internal'
  /** The server is stopping and did nothing, so the request is safe to send again. */
  | 'unavailable';

export interface Failure {
  kind: ErrorKind;
  message: string;
}

export const STATUS: Record<ErrorKind, number> = {
  'bad-input': 400,
  unauthorised: 401,
  forbidden: 403,
  'not-found': 404,
  refused: 409,
  'too-large': 413,
  internal: 500,
  unavailable: 503,
};

export const UNAUTHORISED: Failure = {
  kind: 'unauthorised',
  message:
    'Sign in, or send a token that has not been revoked. An owner makes one with `headcount tokens create`.',
};

export const MAX_BODY_MB = 64;

export function sendJson(response: ServerResponse, value: unknown, status = 200): void {
  response.writeHead(status, { 'content-type': 'application/json', 'cache-control': 'no-store' });
  response.end(JSON.stringify(value));
}

export const sendFailure = (response: ServerResponse, error: Failure): void =>
  sendJson(response, { error }, STATUS[error.kind]);

/** Only a Problem's message is meant for a person; any other may quote a query or a key. */
export const failureOf = (error: unknown): Failure =>
  isProblem(error)
    ? { kind: error instanceof Forbidden ? 'forbidden' : error.kind, message: error.message }
    : { kind: 'internal', message: 'Headcount met an unexpected error. The server’s log has the details.' };

/** The gate has already bounded the body's size. */
export async function readJson(request: IncomingMessage): Promise<unknown> {
  const body = Buffer.concat(await request.toArray()).toString();
  try {
    return body === '' ? {} : JSON.parse(body);
  } catch {
    throw badInput('The request body is not JSON.');
  }
}
