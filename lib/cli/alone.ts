import { createServer } from 'node:http';
import { refused } from '@/lib/core/problem';
import { fingerprints, openHome } from '@/lib/server/environment';
import { sendFailure } from '@/lib/server/http';
import { listen } from '@/lib/server/listen';
import { type Holder, tryLock } from '@/lib/server/lock';
import { savedLogin } from './login';

const BUSY = {
  kind: 'unavailable',
  message: 'The data folder is being restored or checked. Try again in a moment.',
} as const;

/** For commands about this machine's files, which would mislead while every other command goes elsewhere. */
export function ownHome(): string {
  const remote = savedLogin();
  if (!remote) return openHome();
  throw refused(
    `Commands go to ${remote.url}. Run this one on that machine, or here after \`headcount logout\`.`,
  );
}

/** Holds the data folder without an engine, so that no work starts. Other commands wait meanwhile. */
export async function withHomeAlone<T>(
  home: string,
  job: () => Promise<T>,
  otherwise: (holder: Holder) => Promise<T>,
): Promise<T> {
  const http = createServer((_request, response) => sendFailure(response, BUSY));
  const { origin } = await listen(http, '127.0.0.1', 0);
  try {
    const self = { pid: process.pid, url: origin, dashboardUrl: null, fingerprints: fingerprints() };
    const result = await tryLock(home, self);
    return await ('lock' in result ? job().finally(result.lock.release) : otherwise(result.holder));
  } finally {
    http.close();
  }
}
