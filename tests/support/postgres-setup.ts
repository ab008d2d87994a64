import { execFileSync, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { chownSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { createInterface } from 'node:readline';
import type { TestProject } from 'vitest/node';
import { findProgram } from '../../scripts/programs.mjs';
import { freePort } from './free-port';

const SETTINGS = [
  'listen_addresses=127.0.0.1',
  'unix_socket_directories=',
  'fsync=off',
  'max_connections=300',
];

function program(name: string): string {
  const file = findProgram(name);
  if (!file) throw new Error('These tests need a Postgres server: `sudo apt-get install postgresql`.');
  return file;
}

/** Postgres refuses to run as root. */
function account() {
  if (process.getuid?.() !== 0) return undefined;
  const id = (flag: string) => Number(execFileSync('id', [flag, 'postgres'], { encoding: 'utf8' }));
  return { uid: id('-u'), gid: id('-g') };
}

async function startPostgres() {
  const folder = mkdtempSync(path.join(tmpdir(), 'headcount-postgres-'));
  const user = account();
  if (user) chownSync(folder, user.uid, user.gid);
  const options = { ...user, cwd: folder, env: { LC_ALL: 'C' } };
  const password = randomUUID();
  writeFileSync(path.join(folder, 'password'), password, { mode: 0o644 });
  const init = [
    '-D',
    'data',
    '-U',
    'postgres',
    '-A',
    'password',
    '--pwfile=password',
    '-E',
    'UTF8',
    '--no-sync',
  ];
  execFileSync(program('initdb'), init, options);

  const port = await freePort();
  const flags = ['-D', 'data', '-p', String(port), ...SETTINGS.flatMap((setting) => ['-c', setting])];
  const server = spawn(program('postgres'), flags, { ...options, stdio: ['ignore', 'ignore', 'pipe'] });
  const exited = once(server, 'close');
  await new Promise<void>((resolve, reject) => {
    let lastLine = '';
    createInterface(server.stderr).on('line', (line) => {
      lastLine = line;
      if (line.includes('ready to accept connections')) resolve();
    });
    exited.then(() => reject(new Error(`Postgres did not start: ${lastLine}`)), reject);
  });

  return {
    url: `postgres://postgres:${password}@127.0.0.1:${port}/postgres`,
    async stop() {
      server.kill('SIGQUIT');
      await exited;
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

/** Starts Postgres when a test first asks for its address, so that runs that never ask pay nothing. */
export default async function setup(project: TestProject) {
  let postgres: ReturnType<typeof startPostgres> | undefined;
  const desk = createServer((_request, response) => {
    postgres ??= startPostgres();
    postgres.then(
      ({ url }) => response.end(url),
      (error) => response.writeHead(500).end(error.message),
    );
  }).listen(0, '127.0.0.1');
  await once(desk, 'listening');
  project.provide('postgresDesk', `http://127.0.0.1:${(desk.address() as AddressInfo).port}`);

  return async () => {
    desk.close();
    await postgres?.then(
      ({ stop }) => stop(),
      () => {},
    );
  };
}
