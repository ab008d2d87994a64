import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdir, mkdtemp, readdir, rename, rm } from 'node:fs/promises';
import { connect, createServer } from 'node:net';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { refused } from '@/lib/core/problem';
import { viaShortPath } from '@/lib/core/socket-path';
import type { Fingerprints } from './environment';

// The lock is the folder `lock`, holding one Unix socket on which its holder listens. The kernel closes
// the socket however the holder dies, so no pid is ever trusted. A claimant renames its own folder to
// `lock`, which succeeds only while that is empty or absent; and since no socket name is used twice,
// clearing away a dead socket can never remove a live one.

/** What the holder tells whoever connects. */
export interface Holder {
  pid: number;
  /** Where this machine reaches it. */
  url: string;
  /** Where the owner's browser does; null for a background server, which has no pages. */
  dashboardUrl: string | null;
  fingerprints: Fingerprints;
}

export interface Lock {
  release(): Promise<void>;
}

const ANSWER_TIMEOUT_MS = 60_000;

const hasCode = (error: unknown, ...codes: string[]): boolean =>
  error instanceof Error && 'code' in error && codes.includes(String(error.code));

/** Null when nobody listens there any more. */
async function ask(socket: string): Promise<Holder | null> {
  try {
    const signal = AbortSignal.timeout(ANSWER_TIMEOUT_MS);
    const answer = await viaShortPath(socket, (short) => text(connect({ path: short, signal })));
    return answer ? JSON.parse(answer) : await ask(socket);
  } catch (error) {
    if (hasCode(error, 'ECONNREFUSED', 'ENOENT')) return null;
    if (hasCode(error, 'ECONNRESET')) return ask(socket);
    if (!hasCode(error, 'ABORT_ERR')) throw error;
    const pid = Number.parseInt(path.basename(socket), 10);
    throw refused(
      `Headcount (pid ${pid}) holds the data folder but does not answer. Resume or end that process.`,
    );
  }
}

/** The live server of this data folder. Clears away the lock of a dead one. */
export async function findHolder(home: string): Promise<Holder | null> {
  const folder = path.join(home, 'lock');
  await mkdir(folder, { recursive: true, mode: 0o700 });
  for (const name of await readdir(folder)) {
    const holder = await ask(path.join(folder, name));
    if (holder) return holder;
    await rm(path.join(folder, name), { force: true });
  }
  return null;
}

/** Takes the data folder for `self`, or says who has it. */
export async function tryLock(home: string, self: Holder): Promise<{ lock: Lock } | { holder: Holder }> {
  const name = `${self.pid}-${randomBytes(6).toString('hex')}`;
  const claim = await mkdtemp(path.join(home, 'claim-'));
  const listener = createServer((peer) => peer.on('error', () => peer.destroy()).end(JSON.stringify(self)));
  await viaShortPath(path.join(claim, name), (socket) => once(listener.listen(socket), 'listening'));

  async function release() {
    listener.close();
    await rm(path.join(home, 'lock', name), { force: true });
    await rm(claim, { recursive: true, force: true });
  }

  for (;;) {
    try {
      await rename(claim, path.join(home, 'lock'));
      return { lock: { release } };
    } catch (error) {
      if (!hasCode(error, 'ENOTEMPTY', 'EEXIST')) throw error;
    }
    const holder = await findHolder(home);
    if (holder) {
      await release();
      return { holder };
    }
  }
}
