import { once } from 'node:events';
import { existsSync, rmSync } from 'node:fs';
import { mkdir, readdir, readFile, readlink, rename, rm, symlink, writeFile } from 'node:fs/promises';
import { connect, createServer } from 'node:net';
import path from 'node:path';
import { newId } from '@/lib/core/id';
import { refused } from '@/lib/core/problem';
import { viaShortPath } from '@/lib/core/socket-path';
import { removeTree } from '@/lib/workspace/disk';
import type { Swap } from './swap';

/** What must be known to finish or undo a delivery. It is in the data folder before the repository is touched. */
export interface Journal {
  /** The git folder that all of a repository's work trees share. */
  commonDir: string;
  ref: string;
  tip: string;
  result: string;
  /** Where the branch is checked out. */
  workTree: { dir: string; gitDir: string } | null;
  /** Set once everything is prepared, before the first file of the owner's moves. */
  swap?: Swap;
  /** The index that was prepared may lack what the owner has staged since. */
  isIndexStale?: true;
}

/** One delivery's scratch folders in the owner's repository, with its journal and the locks that it holds there. */
export class Desk {
  /** For what goes into the git folder. */
  readonly dir: string;
  /** For what goes into the work tree. A linked one may be on another disk, which no rename crosses. */
  readonly filesDir: string;
  readonly refLock: string;
  readonly indexLock: string;

  private constructor(
    private readonly file: string,
    readonly journal: Journal,
    readonly leave: () => void,
  ) {
    const { commonDir, workTree, ref } = journal;
    const name = `headcount-${path.basename(file, '.json')}`;
    this.dir = path.join(commonDir, name);
    const isApart = workTree && workTree.gitDir !== path.join(workTree.dir, '.git');
    this.filesDir = isApart ? path.join(workTree.dir, `.${name}`) : path.join(this.dir, 'files');
    this.refLock = path.join(commonDir, `${ref}.lock`);
    this.indexLock = path.join(workTree?.gitDir ?? commonDir, 'index.lock');
  }

  static async open(journals: string, journal: Journal): Promise<Desk> {
    await mkdir(journals, { recursive: true, mode: 0o700 });
    const file = path.join(journals, `${newId('merge')}.json`);
    return new Desk(file, journal, await attend(file));
  }

  /** The desks whose process has died, each of which becomes this one's. */
  static async *abandoned(journals: string, commonDir?: string): AsyncGenerator<Desk> {
    for (const name of existsSync(journals) ? await readdir(journals) : []) {
      const file = path.join(journals, name);
      if (!name.endsWith('.json') || (await isAttended(file))) continue;
      const journal: Journal | null = await readFile(file, 'utf8').then(JSON.parse, () => null);
      // A repository that is not there may be on a disk that is yet to be mounted.
      if (
        !journal ||
        journal.commonDir !== (commonDir ?? journal.commonDir) ||
        !existsSync(journal.commonDir)
      )
        continue;
      await rm(socketOf(file), { force: true });
      const leave = await attend(file).catch(() => null);
      if (leave) yield new Desk(file, journal, leave);
    }
  }

  async setUp(): Promise<void> {
    await this.note({});
    await mkdir(this.dir);
    await mkdir(this.filesDir);
    await writeFile(path.join(this.filesDir, '.gitignore'), '*\n');
  }

  async note(news: Partial<Journal>): Promise<void> {
    await writeFile(`${this.file}.new`, JSON.stringify({ ...this.journal, ...news }), { flush: true });
    await rename(`${this.file}.new`, this.file);
    Object.assign(this.journal, news);
  }

  /** Git respects a link as it does a file, and a link says whose it is from the moment that it exists. */
  async lock(lock: string): Promise<void> {
    await mkdir(path.dirname(lock), { recursive: true });
    await symlink(this.file, lock).catch((error) => {
      if (error.code !== 'EEXIST') throw error;
      throw refused(
        `Another git process holds ${lock}. Let it finish or, if it has died, remove that file. Then try again.`,
      );
    });
  }

  async holds(lock: string): Promise<boolean> {
    return (await readlink(lock).catch(() => null)) === this.file;
  }

  /** Only once the delivery is whole or undone. */
  async clear(): Promise<void> {
    // From here on the desk's files say nothing of how far it got.
    if (this.journal.swap) await this.note({ swap: undefined });
    for (const lock of [this.refLock, this.indexLock]) if (await this.holds(lock)) await rm(lock);
    for (const dir of [this.filesDir, this.dir]) await removeTree(dir);
    for (const file of [`${this.file}.new`, this.file]) await rm(file, { force: true });
  }
}

// A desk's process listens on a socket. Unlike a process id, that cannot come to mean another process.

const socketOf = (journal: string) => journal.replace(/json$/, 'sock');

async function attend(journal: string): Promise<() => void> {
  const server = createServer((socket) => socket.destroy());
  await viaShortPath(socketOf(journal), (socket) => once(server.listen(socket), 'listening'));
  return () => {
    rmSync(socketOf(journal), { force: true });
    server.close();
  };
}

const isAttended = (journal: string): Promise<boolean> =>
  viaShortPath(socketOf(journal), (address) => {
    const socket = connect(address);
    return once(socket, 'connect').finally(() => socket.destroy());
  }).then(
    () => true,
    (error) => !['ENOENT', 'ECONNREFUSED'].includes(error.code),
  );
