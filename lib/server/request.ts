import { once } from 'node:events';
import { type IncomingMessage, request } from 'node:http';
import { json } from 'node:stream/consumers';
import type { Holder } from './lock';
import { Secrets } from './secrets';

/** Calls the server of a data folder as its owner. Not `fetch`, which is slow to load and cuts long answers. */
export async function post(
  home: string,
  holder: Holder,
  path: string,
  input: object,
): Promise<IncomingMessage> {
  const headers = {
    authorization: `Bearer ${new Secrets(home).lasting('cli-token')}`,
    'content-type': 'application/json',
  };
  const outgoing = request(holder.url + path, { method: 'POST', headers, agent: false });
  // Once the answer has begun, a broken connection is reported by the answer's own stream.
  outgoing.on('error', () => {}).end(JSON.stringify(input));
  const [response] = await once(outgoing, 'response');
  return response;
}

/** Asks a background server to stop. False when it stays for its work; one already going is no error. */
export async function askToStepDown(home: string, holder: Holder, when: 'now' | 'if-idle'): Promise<boolean> {
  const answer = await post(home, holder, `/api/step-down/${when}`, {})
    .then(json)
    .catch(() => null);
  return answer !== false;
}
