import { execFileSync, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { chownSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { createInterface } from 'node:readline';
import pg from 'pg';
import { findProgram } from '../../scripts/programs.mjs';
import { freePort } from './free-port';

const SETTINGS = ['listen_addresses=127.0.0.1', 'unix_socket_directories=', 'max_connections=300'];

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

/** A new, empty database on the server at `url`. */
export async function createDatabase(url: string): Promise<string> {
  const name = `test_${randomUUID().replaceAll('-', '')}`;
  const admin = new pg.Client(url);
  await admin.connect();
  await admin.query(`create database ${name}`).finally(() => admin.end());
  return new URL(name, url).href;
}

/** A real server in a temporary folder. */
export async function startPostgres({ fsync = false } = {}) {
  const folder = mkdtempSync(path.join(tmpdir(), 'headcount-postgres-'));
  const user = account();
  if (user) chownSync(folder, user.uid, user.gid);
  const options = { ...user, cwd: folder, env: { NODE_ENV: 'test', LC_ALL: 'C' } as const };
  const password = randomUUID();
  writeFileSync(path.join(folder, 'password'), password, { mode: 0o644 });
  const init = '-D data -U postgres -A password --pwfile=password -E UTF8 --no-sync';
  execFileSync(program('initdb'), init.split(' '), options);

  const port = await freePort();
  const settings = [...SETTINGS, `fsync=${fsync ? 'on' : 'off'}`].flatMap((setting) => ['-c', setting]);
  async function launch() {
    const flags = ['-D', 'data', '-p', String(port), ...settings];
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
    // An immediate shutdown, which the next start recovers from as from a crash.
    return () => Promise.all([exited, server.kill('SIGQUIT')]);
  }
  let crash = await launch();

  return {
    url: `postgres://postgres:${password}@127.0.0.1:${port}/postgres`,
    async crashAndRestart() {
      await crash();
      crash = await launch();
    },
    async stop() {
      await crash();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
