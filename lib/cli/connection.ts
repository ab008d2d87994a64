import type { IncomingMessage } from 'node:http';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf, Problem, refused } from '@/lib/core/problem';
import { agentTokenOf } from '@/lib/owner/access/secret';
import { openHome } from '@/lib/server/environment';
import type { Failure } from '@/lib/server/http';
import { postTo, type Target } from '@/lib/server/request';
import { localToken } from '@/lib/server/secrets';
import { logPath } from './background';
import { locateServer } from './locate';
import { savedLogin } from './login';

const LOCAL_RETRY_MS = 50;
const REMOTE_RETRY_MS = 500;
const PATIENCE_MS = 60_000;

export interface Attempt {
  /** A server went away under this command, so its successor is worth waiting for. */
  lostOne?: boolean;
  /** Called when a server has been found, just before the request goes to it. */
  onSend?(): void;
}

let isAgent = false;

/** From now on this process sends only the weaker form of its token. */
export function actAsAgent(): void {
  isAgent = true;
}

const codeOf = (error: unknown) => (error as NodeJS.ErrnoException).code;
export const isDropped = (error: unknown) => codeOf(error) === 'ECONNRESET' || codeOf(error) === 'EPIPE';

export function errorFrom({ kind, message }: Failure): Error {
  if (kind === 'bad-input' || kind === 'not-found') return new Problem(kind, message);
  if (kind === 'too-large') return new Problem('bad-input', message);
  if (kind !== 'internal') return refused(message);
  return new Error(savedLogin() ? message : `${message} A background server's is ${logPath(openHome())}.`);
}

/** The answer, or a sentence on why there is none yet. A request that was cut off is thrown. */
export async function ask(target: Target, path: string, input: object): Promise<IncomingMessage | string> {
  const token = isAgent ? agentTokenOf(target.token) : target.token;
  const response = await postTo({ ...target, token }, path, input).catch((error) => {
    if (isDropped(error)) throw error;
    return messageOf(error) || String(codeOf(error));
  });
  if (typeof response === 'string') return response;
  if (response.statusCode === 200 && response.headers['content-type']?.includes('json')) return response;
  const failure = ((await json(response).catch(() => null)) as { error?: Failure } | null)?.error;
  if (!failure?.kind) return `it answered ${response.statusCode}, and not as Headcount does`;
  if (failure.kind === 'unavailable') return 'it is stopping';
  throw errorFrom(failure);
}

async function localTarget(lostOne: boolean): Promise<Target> {
  const home = openHome();
  return { url: (await locateServer(home, { lostOne })).url, token: localToken(home) };
}

/** Sends a request until a server takes it. After `login`, a local server is never used or started. */
export async function open(path: string, input: object, { lostOne = false, onSend }: Attempt = {}) {
  const remote = savedLogin();
  for (const deadline = Date.now() + PATIENCE_MS; ; lostOne = true) {
    const target = remote ?? (await localTarget(lostOne));
    onSend?.();
    const answer = await ask(target, path, input);
    if (typeof answer !== 'string') return answer;
    if (remote && (!lostOne || Date.now() > deadline)) {
      throw refused(
        `No answer from ${remote.url} (${answer}). Check that it is running, or use this machine after \`headcount logout\`.`,
      );
    }
    if (Date.now() > deadline)
      throw refused(`A server holds ${openHome()} but takes no commands. Restart it.`);
    await sleep(remote ? REMOTE_RETRY_MS : LOCAL_RETRY_MS);
  }
}
