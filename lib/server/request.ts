import { once } from 'node:events';
import type { IncomingMessage } from 'node:http';
import { json } from 'node:stream/consumers';
import type { Holder } from './lock';
import { localToken } from './secrets';

export interface Target {
  url: string;
  token: string;
}

const CONNECT_TIMEOUT_MS = 15_000;
const KEEP_ALIVE_MS = 30_000;

/** Not `fetch`, which is slow to load and cuts long answers. */
export async function postTo({ url, token }: Target, path: string, input: object): Promise<IncomingMessage> {
  const { request } = await (url.startsWith('https:') ? import('node:https') : import('node:http'));
  const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };
  const outgoing = request(url + path, {
    method: 'POST',
    headers,
    agent: false,
    timeout: CONNECT_TIMEOUT_MS,
  });
  outgoing.setSocketKeepAlive(true, KEEP_ALIVE_MS);
  // Only connecting is limited: an answer may take as long as a referee does.
  outgoing.on('timeout', () => {
    if (outgoing.socket?.connecting) outgoing.destroy(new Error('timed out'));
  });
  // Once the answer has begun, a broken connection is reported by the answer's own stream.
  outgoing.on('error', () => {}).end(JSON.stringify(input));
  const [response] = await once(outgoing, 'response');
  return response;
}

/** Calls the server of a data folder as its owner. */
export const post = (home: string, { url }: Holder, path: string, input: object) =>
  postTo({ url, token: localToken(home) }, path, input);

/** Asks a background server to stop. False when it stays for its work; one already going is no error. */
export async function askToStepDown(home: string, holder: Holder, when: 'now' | 'if-idle'): Promise<boolean> {
  const answer = await post(home, holder, `/api/step-down/${when}`, {})
    .then(json)
    .catch(() => null);
  return answer !== false;
}
