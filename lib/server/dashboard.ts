import { existsSync } from 'node:fs';
import { createServer, type Server } from 'node:http';
import { log } from '@/lib/core/log';
import { packagePath } from '@/lib/core/package-path';
import { refused } from '@/lib/core/problem';
import type { Access } from './access';
import { actingAs } from './acting';
import type { Engine } from './engine';
import { attachLive } from './live';
import { outsideProviders } from './providers';
import type { RunFeed } from './run-feed';
import { shareRuntime } from './runtime';
import type { Streams } from './streams';

export interface Dashboard {
  /** Listens on no port: it is handed the requests and upgrades that passed the gate. */
  inner: Server;
  close(): void;
}

export async function openDashboard(parts: {
  engine: Engine;
  access: Access;
  feed: RunFeed;
  streams: Streams;
  url: URL;
}): Promise<Dashboard> {
  const { engine, access, feed, streams, url } = parts;
  if (!existsSync(packagePath('.next', 'BUILD_ID'))) {
    throw refused(`The dashboard is not built. Run \`npm run build\` in ${packagePath()}.`);
  }
  shareRuntime({ access, providers: outsideProviders(), actingAs: (actor) => actingAs(engine, actor) });

  // next-auth takes its origin from the headers that the gate sets, never from the owner's own app.
  Object.assign(process.env, { NODE_ENV: 'production', NEXT_TELEMETRY_DISABLED: '1', AUTH_TRUST_HOST: '1' });
  delete process.env.NEXTAUTH_URL;

  // Next writes its own news to stdout, which belongs to the command's result.
  console.log = (...parts) => log.debug(parts.join(' '));
  const { default: next } = await import('next');
  const pages = next({
    dir: packagePath(),
    hostname: url.hostname,
    port: Number(url.port || 80),
    quiet: true,
    // Left alone, Next would listen for upgrades on the real server, ahead of the gate.
    httpServer: createServer(),
  });
  await pages.prepare();
  const render = pages.getRequestHandler();

  const inner = createServer((request, response) => void render(request, response));
  const live = attachLive(inner, engine, feed, streams);
  return { inner, close: live.dropConnections };
}
