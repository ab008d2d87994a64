import { createServer } from 'node:http';
import { fingerprints } from '@/lib/server/environment';
import { sendFailure } from '@/lib/server/http';
import { listen } from '@/lib/server/listen';
import { type Holder, tryLock } from '@/lib/server/lock';

const BUSY = {
  kind: 'unavailable',
  message: 'The data folder is being restored or checked. Try again in a moment.',
} as const;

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
