import {
  closeSync,
  constants,
  openSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  statfsSync,
  statSync,
  writeSync,
} from 'node:fs';
import path from 'node:path';
import { execa } from 'execa';
import { refused } from '@/lib/core/problem';
import type { Environment } from '@/lib/workspace/types';
import { familyOf } from './watchdog';

const MB = 2 ** 20;
const DEFAULTS = { diskMb: 20_480, freeDiskMb: 1024 };
const INTERVAL_MS = 50;
/** What a job may add when it starts past a limit, so that it can still delete, and small work is still saved. */
const SLACK = 16 * MB;
const RECOUNT_MS = 5000;

/** The room's own limit, or the floor of free space. */
export type DiskExcess = 'disk' | 'free disk';

function freeBytes(dir: string): number {
  const { bavail, bsize } = statfsSync(dir);
  return bavail * bsize;
}

const belowFloor = (megabytes: number) => `Headcount’s disk must keep ${megabytes} MB free`;

export function requireFreeSpace(dir: string, bytes: number, limits: Environment['limits'] = {}): void {
  const { freeDiskMb = DEFAULTS.freeDiskMb } = limits;
  if (freeBytes(dir) - bytes < freeDiskMb * MB)
    throw refused(`${belowFloor(freeDiskMb)}, and has no room for this. Delete files, and try again.`);
}

/**
 * Keeps a room's folders within their limit. Counting files is slow and asking for the disk's free space is
 * not, so all that the disk loses during a job is put down to the room, which is counted only when that
 * passes the limit. Space that others free can hide growth, so it is also counted now and then.
 */
export class DiskMeter {
  private readonly limits: typeof DEFAULTS;
  private readonly file: string;
  /** The last count, with what the disk has lost since. */
  private bytes = 0;
  /** How much longer jobs may run before the next count. */
  private dueMs = RECOUNT_MS;

  constructor(
    private readonly dir: string,
    private readonly folders: string[],
    { diskMb = DEFAULTS.diskMb, freeDiskMb = DEFAULTS.freeDiskMb }: Environment['limits'] = {},
  ) {
    this.limits = { diskMb, freeDiskMb };
    this.file = path.join(dir, 'disk.json');
    try {
      [this.bytes, this.dueMs] = JSON.parse(readFileSync(this.file, 'utf8'));
    } catch {
      // It is yet to be counted.
    }
  }

  private get most(): number {
    return this.limits.diskMb * MB;
  }

  private get floor(): number {
    return this.limits.freeDiskMb * MB;
  }

  explain(excess: DiskExcess): string {
    return excess === 'disk'
      ? `A checkout, with its home and /tmp, may hold ${this.limits.diskMb} MB`
      : belowFloor(this.limits.freeDiskMb);
  }

  /** The limit that is reached, or would be with `more` bytes. */
  async excess({ more = 0, recount = false } = {}): Promise<DiskExcess | undefined> {
    if (recount || this.bytes + more >= this.most) await this.count();
    if (this.bytes + more >= this.most) return 'disk';
    return freeBytes(this.dir) - more <= this.floor ? 'free disk' : undefined;
  }

  /** For what Headcount itself is about to write. */
  async take(more: number): Promise<void> {
    if (more <= 0) return;
    const excess = await this.excess({ more });
    if (excess) throw refused(`${this.explain(excess)}, so there is no room for this. Delete files first.`);
    this.bytes += more;
    this.remember();
  }

  /** One write can be too quick to watch, so the kernel is given a size at which it must fail. */
  largestFile(): number {
    return Math.max(0, Math.min(this.most, freeBytes(this.dir) - this.floor + SLACK));
  }

  /** Watches a process and its descendants until the returned function is called. */
  watch(pid: number, onExcess: (excess: DiskExcess) => void): () => void {
    let [free, time, isCounting] = [freeBytes(this.dir), performance.now(), false];
    const most = this.bytes < this.most ? this.most : this.bytes + SLACK;
    const floor = Math.min(this.floor, free - SLACK);
    const ended = new AbortController();
    const look = () => {
      const [was, then] = [free, time];
      // The room itself may be removed under a job.
      [free, time] = [unlessGone(() => freeBytes(this.dir)) ?? free, performance.now()];
      this.bytes += Math.max(0, was - free);
      this.dueMs -= time - then;
    };
    const timer = setInterval(async () => {
      look();
      if (free < floor) return onExcess('free disk');
      if (isCounting || (this.bytes <= most && this.dueMs > 0)) return;
      isCounting = true;
      const counted = await this.count(pid, ended.signal);
      isCounting = false;
      if (counted > most) onExcess('disk');
    }, INTERVAL_MS);
    return () => {
      clearInterval(timer);
      ended.abort();
      look();
      this.remember();
    };
  }

  private async count(pid?: number, cancelSignal?: AbortSignal): Promise<number> {
    const [started, before] = [performance.now(), this.bytes];
    this.dueMs = RECOUNT_MS;
    // It fails at files that go while it counts, and still gives the sum of the rest.
    const { stdout = '' } = await execa('du', ['-sk', ...new Set(this.folders)], {
      reject: false,
      stderr: 'ignore',
      cancelSignal,
    });
    if (cancelSignal?.aborted) return 0;
    const sizes = Array.from(stdout.matchAll(/^\d+(?=\t)/gm), ([kilobytes]) => Number(kilobytes) * 1024);
    const counted = sizes.reduce((sum, size) => sum + size, pid ? this.deletedButOpen(pid) : 0);
    this.bytes += counted - before;
    this.dueMs = Math.max(RECOUNT_MS, 20 * (performance.now() - started));
    this.remember();
    return counted;
  }

  /** Only Linux tells. */
  private deletedButOpen(pid: number): number {
    const sizes = new Map<number, number>();
    for (const member of familyOf(pid)) {
      for (const name of unlessGone(() => readdirSync(`/proc/${member}/fd`)) ?? []) {
        const link = `/proc/${member}/fd/${name}`;
        const entry = unlessGone(() => (readlinkSync(link).endsWith(' (deleted)') ? statSync(link) : null));
        if (entry) sizes.set(entry.ino, entry.blocks * 512);
      }
    }
    return [...sizes.values()].reduce((sum, size) => sum + size, 0);
  }

  private remember(): void {
    const note = JSON.stringify([this.bytes, this.dueMs]).padEnd(64);
    // Written over in place, since ext4 flushes a file that was emptied first.
    unlessGone(() => {
      const file = openSync(this.file, constants.O_WRONLY | constants.O_CREAT);
      try {
        writeSync(file, note);
      } finally {
        closeSync(file);
      }
    });
  }
}

/** Processes, their files and whole rooms can go at any moment. */
function unlessGone<T>(call: () => T): T | undefined {
  try {
    return call();
  } catch {
    return undefined;
  }
}
