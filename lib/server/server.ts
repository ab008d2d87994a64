import { createServer } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { refused } from '@/lib/core/problem';
import { Access } from './access';
import { openEngine } from './engine';
import { engineOptions, fingerprints } from './environment';
import { listen } from './listen';
import { findHolder, type Holder, type Lock, tryLock } from './lock';
import type { Site } from './origin';
import { askToStepDown } from './request';
import { Routes, sendUnavailable } from './routes';
import { RunFeed } from './run-feed';
import { stopOnSignals, whenAborted } from './signals';
import { Streams } from './streams';

const DRAIN_TIMEOUT_MS = 10_000;
const TAKEOVER_POLL_MS = 20;

export interface ServerOptions {
  home: string;
  site: Site;
  port: number;
  /** With no pages, for as long as it has a client or work. */
  background: boolean;
  onReady(ready: { url: string; setupLink: string | null }): void;
}

const secondServer = (home: string, { pid, url }: Holder) =>
  refused(
    `Headcount is already running on ${home} (pid ${pid}, ${url}). ` +
      'Use that server, stop it, or set HEADCOUNT_HOME to another folder.',
  );

/** A dashboard takes over from a background server; every other meeting leaves the first in place. */
async function takeLock(home: string, self: Holder): Promise<Lock | null> {
  for (;;) {
    const result = await tryLock(home, self);
    if ('lock' in result) return result.lock;
    if (!self.dashboardUrl) return null;
    if (result.holder.dashboardUrl) throw secondServer(home, result.holder);
    await askToStepDown(home, result.holder, 'now');
    await sleep(TAKEOVER_POLL_MS);
  }
}

/** Serves a data folder, and returns once it has stopped cleanly. */
export async function runServer({ home, site, port, background, onReady }: ServerOptions): Promise<void> {
  // Before listening, or a second server on the same port would only hear that the port is busy.
  const holder = background ? null : await findHolder(home);
  if (holder?.dashboardUrl) throw secondServer(home, holder);

  // Requests that come early wait here; null means that the server never became ready.
  let becomeReady: (routes: Routes | null) => void = () => {};
  const ready = new Promise<Routes | null>((resolve) => {
    becomeReady = resolve;
  });
  const http = createServer(async (request, response) => {
    const routes = await ready;
    return routes ? routes.request(request, response) : sendUnavailable(response);
  }).on('upgrade', async (request, socket, head) => {
    socket.on('error', () => socket.destroy());
    const routes = await ready;
    return routes ? routes.upgrade(request, socket, head) : socket.destroy();
  });

  const url = await listen(http, site.host, port);
  const dashboardUrl = background ? null : (site.publicUrl ?? url).origin;
  const lock = await takeLock(home, {
    pid: process.pid,
    url: url.origin,
    dashboardUrl,
    fingerprints: fingerprints(),
  });
  if (!lock) return;

  const stopping = stopOnSignals();
  try {
    const engine = await openEngine(engineOptions(home));
    try {
      const access = await Access.open(engine.db, home);
      const streams = new Streams(access);
      const feed = new RunFeed(engine);
      const dashboard = background
        ? null
        : await (await import('./dashboard')).openDashboard({ engine, access, feed, streams, url });
      const routes = new Routes({ site, access, engine, feed, streams, dashboard, stopping });
      const setupPath = dashboardUrl && (await access.signIn.setupPath());
      onReady({ url: dashboardUrl ?? url.origin, setupLink: setupPath && dashboardUrl + setupPath });
      becomeReady(routes);

      if (background) void routes.calls.idle(() => engine.hasWork()).then(() => stopping.abort());
      await whenAborted(stopping.signal);
      await Promise.race([routes.calls.drained(), sleep(DRAIN_TIMEOUT_MS)]);
      dashboard?.close();
    } finally {
      await engine.close();
    }
  } finally {
    becomeReady(null);
    await lock.release();
  }
}
