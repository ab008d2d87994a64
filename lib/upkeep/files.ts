import { constants } from 'node:fs';
import { copyFile, lstat, mkdir, readdir, readlink, symlink } from 'node:fs/promises';
import path from 'node:path';

/** The folders of work that a data folder cannot build again. */
export const WORK_FOLDERS = ['teams', 'projects', 'demo'];
/** The command line's token, and the repositories that the sandbox must cover, which a run names only once. */
const SINGLE_FILES = ['secrets/cli-token', 'sandbox/hidden'];

/** Checkouts and deploy copies are built again, and a store's place among the parcels is found again. */
const REBUILT = /^teams\/[^/]+\/(?!store\.git(\/|$)|copies(\/|$))|^teams\/[^/]+\/store\.git\/parcels\.json$/;
/** A lock that came back would stop git for good. */
const GIT_SCRATCH = /(\/store|\/)\.git\/(.*\.lock|objects\/(.*\/)?tmp_[^/]*|index-[^/]*)$/;

/** Git writes an object before any ref to it, and packs it before removing it. Reading goes the same way round. */
const READ_LAST = ['objects', 'pack'];

async function copy(home: string, name: string, dir: string): Promise<void> {
  if (REBUILT.test(name) || GIT_SCRATCH.test(name)) return;
  const [from, to] = [path.join(home, name), path.join(dir, name)];
  try {
    const entry = await lstat(from);
    if (entry.isFile()) await copyFile(from, to, constants.COPYFILE_FICLONE);
    if (entry.isSymbolicLink()) await symlink(await readlink(from), to);
    if (!entry.isDirectory()) return;
    await mkdir(to, { mode: entry.mode | 0o700 });
    const children = (await readdir(from)).sort((a, b) => READ_LAST.indexOf(a) - READ_LAST.indexOf(b));
    for (const child of children) await copy(home, `${name}/${child}`, dir);
  } catch (error) {
    // Work goes on meanwhile, so a file may be gone by the time it is read.
    if ((error as NodeJS.ErrnoException).code !== 'ENOENT') throw error;
  }
}

/** Copies into `dir` all that a backup carries of the data folder. */
export async function copyFiles(home: string, dir: string): Promise<void> {
  for (const name of [...WORK_FOLDERS, ...SINGLE_FILES]) {
    await mkdir(path.dirname(path.join(dir, name)), { recursive: true, mode: 0o700 });
    await copy(home, name, dir);
  }
}
