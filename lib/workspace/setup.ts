import { existsSync, realpathSync } from 'node:fs';
import { mkdtemp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { isAnotherMachine } from './addresses';
import { removeTree } from './disk';
import { startProxy } from './proxy';
import type { Extras, Room } from './room';

const SETUP_MINUTES = 20;
const PROXY_SETTINGS = ['HTTP_PROXY', 'HTTPS_PROXY', 'NO_PROXY'].flatMap((name) => [
  name,
  name.toLowerCase(),
]);
const CERTIFICATE_SETTINGS = [
  'NODE_EXTRA_CA_CERTS',
  'SSL_CERT_FILE',
  'SSL_CERT_DIR',
  'CURL_CA_BUNDLE',
  'REQUESTS_CA_BUNDLE',
  'PIP_CERT',
  'GIT_SSL_CAINFO',
  'CARGO_HTTP_CAINFO',
];

/** Runs in the sandbox: joins a port on its private loopback to the proxy's socket, then starts set-up. */
const BRIDGE = `
const net = require('node:net');
const [socketPath, program, ...args] = process.argv.slice(1);
const server = net.createServer({ allowHalfOpen: true }, (client) => {
  const proxy = net.connect(socketPath);
  client.on('error', () => proxy.destroy()).pipe(proxy).on('error', () => client.destroy()).pipe(client);
});
server.listen(0, '127.0.0.1', () => {
  const url = 'http://127.0.0.1:' + server.address().port;
  const env = { ...process.env, HTTP_PROXY: url, HTTPS_PROXY: url, http_proxy: url, https_proxy: url };
  require('node:child_process').spawn(program, args, { env, stdio: 'inherit' })
    .on('exit', (code) => process.exit(code ?? 1));
});
`;

const hostSettings = (names: string[]): [string, string][] =>
  names.flatMap((name) => (process.env[name] ? [[name, process.env[name]]] : []));

/** Returns what went wrong, or null. Throws if `signal` stopped it. */
export async function runSetup(room: Room, command: string, signal?: AbortSignal): Promise<string | null> {
  const run = (extras: Extras) => room.run(command, { timeoutMs: SETUP_MINUTES * 60_000, signal }, extras);
  const { result } = room.sandbox.status.works
    ? await withProxy(run)
    : await run({ env: Object.fromEntries(hostSettings([...PROXY_SETTINGS, ...CERTIFICATE_SETTINGS])) });
  signal?.throwIfAborted();
  if (result.exitCode === 0) return null;
  const ending = result.timedOut
    ? `took over ${SETUP_MINUTES} minutes`
    : `ended with status ${result.exitCode}`;
  return `Set-up (${command}) ${ending}. Mend the project's set-up command. It printed:\n${result.output}`;
}

async function withProxy<T>(run: (extras: Extras) => Promise<T>): Promise<T> {
  // Not in the room, whose path may be longer than a socket's is allowed to be.
  const dir = await mkdtemp(path.join(tmpdir(), 'headcount-'));
  const socket = { host: path.join(dir, 'proxy'), inside: '/headcount/proxy' };
  const stop = await startProxy(socket.host, isAnotherMachine);
  const certificates = hostSettings(CERTIFICATE_SETTINGS)
    .filter(([, host]) => existsSync(host))
    .map(([name, host]) => ({ name, host, inside: `/headcount/ca/${name}` }));
  try {
    return await run({
      launcher: [realpathSync(process.execPath), '-e', BRIDGE, socket.inside],
      mounts: [socket, ...certificates],
      env: {
        ...Object.fromEntries(certificates.map(({ name, inside }) => [name, inside])),
        NODE_USE_ENV_PROXY: '1',
      },
    });
  } finally {
    stop();
    await removeTree(dir);
  }
}
