import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { findHolder, tryLock } from '@/lib/server/lock';

const holder = (pid: number) => ({
  pid,
  url: `http://127.0.0.1:${pid}`,
  dashboardUrl: null,
  fingerprints: {},
});

function makeHome(name = 'home') {
  const folder = mkdtempSync(path.join(tmpdir(), 'lock-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  mkdirSync(path.join(folder, name, 'lock'), { recursive: true });
  return path.join(folder, name);
}

/** What kill -9 leaves: a socket that nobody listens on. */
async function leaveDeadLock(home: string, pid: number) {
  const server = createServer().listen(path.join(home, 'socket'));
  await once(server, 'listening');
  renameSync(path.join(home, 'socket'), path.join(home, 'lock', `${pid}-0123456789ab`));
  await once(server.close(), 'close');
}

async function take(home: string, pid: number) {
  const result = await tryLock(home, holder(pid));
  if ('lock' in result) onTestFinished(result.lock.release);
  return result;
}

test('a dead holder’s lock is taken though a live process now has its pid', async () => {
  const home = makeHome();
  await leaveDeadLock(home, process.pid);
  expect(await take(home, 7)).toHaveProperty('lock');
  expect(await findHolder(home)).toEqual(holder(7));
});

test('of many who race for a dead holder’s lock, one wins and the rest name it', async () => {
  for (let round = 0; round < 20; round++) {
    const home = makeHome();
    await leaveDeadLock(home, 1);
    const results = await Promise.all(Array.from({ length: 12 }, (_, pid) => take(home, pid)));
    const winner = results.findIndex((result) => 'lock' in result);
    expect(results.filter((_, pid) => pid !== winner)).toEqual(Array(11).fill({ holder: holder(winner) }));
    expect(readdirSync(home)).toEqual(['lock']);
  }
});

test('folders whose paths differ only past a socket’s limit have locks of their own', async () => {
  const parent = makeHome('é'.repeat(100));
  const [first, second] = [path.join(parent, 'a'), path.join(parent, 'b')];
  for (const home of [first, second]) mkdirSync(home);
  expect(await take(first, 1)).toHaveProperty('lock');
  expect(await take(second, 2)).toHaveProperty('lock');
  expect(await take(first, 3)).toEqual({ holder: holder(1) });
});

test('a released lock is free', async () => {
  const home = makeHome();
  const result = await take(home, 1);
  if ('lock' in result) await result.lock.release();
  expect(await findHolder(home)).toBeNull();
  expect(await take(home, 2)).toHaveProperty('lock');
});
