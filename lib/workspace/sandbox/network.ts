import { existsSync } from 'node:fs';
import { mkdtemp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { removeTree } from '@/lib/workspace/disk';
import type { Mount } from './confinement';
import { NODE } from './mounts';
import { startProxy } from './proxy';
import type { Sandbox } from './sandbox';

const PROXY_SETTINGS = ['HTTP_PROXY', 'HTTPS_PROXY', 'http_proxy', 'https_proxy'];
const OWN_LOOPBACK = 'localhost,127.0.0.1,::1';
const CERTIFICATE_SETTINGS = [
  ...['NODE_EXTRA_CA_CERTS', 'SSL_CERT_FILE', 'SSL_CERT_DIR', 'CURL_CA_BUNDLE', 'REQUESTS_CA_BUNDLE'],
  ...['PIP_CERT', 'GIT_SSL_CAINFO', 'CARGO_HTTP_CAINFO'],
];

/** Runs in the sandbox: joins a port on its private loopback to the proxy's socket, then starts a program. */
const BRIDGE = `
const net = require('node:net');
const [socketPath, program, ...args] = process.argv.slice(1);
const server = net.createServer({ allowHalfOpen: true }, (client) => {
  const proxy = net.connect(socketPath);
  client.on('error', () => proxy.destroy()).pipe(proxy).on('error', () => client.destroy()).pipe(client);
});
server.listen(0, '127.0.0.1', () => {
  for (const name of ${JSON.stringify(PROXY_SETTINGS)}) process.env[name] = 'http://127.0.0.1:' + server.address().port;
  require('node:child_process').spawn(program, args, { stdio: [0, 1, 2, 'ignore', 4] })
    .on('exit', (code) => process.exit(code ?? 1));
});
`;

/** What a job needs in order to use the proxy. */
export interface WayOut {
  /** A program that starts the job, given as its last arguments. */
  bridge: string[];
  mounts: Mount[];
  env: Record<string, string>;
  ports: number[];
  /** Grows as the proxy turns requests down. */
  refusals: Iterable<string>;
}

export const NO_WAY_OUT: WayOut = { bridge: [], mounts: [], env: {}, ports: [], refusals: [] };

/** Keeps a proxy open for as long as `use` takes. */
export async function withNetwork<T>(
  sandbox: Sandbox,
  mayVisit: (host: string) => boolean,
  use: (way: WayOut) => Promise<T>,
): Promise<T> {
  const certificates = CERTIFICATE_SETTINGS.flatMap((name) => {
    const host = process.env[name];
    return host && existsSync(host) ? [{ name, host, inside: `/headcount/ca/${name}` }] : [];
  });
  const env = {
    ...Object.fromEntries(certificates.map((file) => [file.name, sandbox.pathOf(file)])),
    NO_PROXY: OWN_LOOPBACK,
    no_proxy: OWN_LOOPBACK,
    NODE_USE_ENV_PROXY: '1',
  };
  // Not in the room, whose path may be longer than a socket's is allowed to be.
  const dir = await mkdtemp(path.join(tmpdir(), 'headcount-'));
  const socket = { host: path.join(dir, 'proxy'), inside: '/headcount/proxy' };
  const place = sandbox.confinement?.namespaces ? { path: socket.host } : { host: '127.0.0.1', port: 0 };
  const { port, refusals, stop } = await startProxy(place, { mayVisit, isReachable: sandbox.isReachable });
  try {
    if (port === null) {
      const bridge = [NODE, '-e', BRIDGE, socket.inside];
      return await use({ bridge, mounts: [socket, ...certificates], env, ports: [], refusals });
    }
    const proxies = Object.fromEntries(PROXY_SETTINGS.map((name) => [name, `http://127.0.0.1:${port}`]));
    return await use({
      bridge: [],
      mounts: certificates,
      env: { ...env, ...proxies },
      ports: [port],
      refusals,
    });
  } finally {
    stop();
    await removeTree(dir);
  }
}
