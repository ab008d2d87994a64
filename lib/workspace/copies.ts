import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { lstat, readFile, realpath, stat } from 'node:fs/promises';
import path from 'node:path';
import { refused } from '@/lib/core/problem';
import { isInside } from './disk';
import { wayFrom } from './folder';
import { ownerGit, splitAtNul } from './git';
import type { Environment } from './types';

// The owner's ignored files that a project copies into every room.

const MOST = { megabytes: 50, files: 2000 };
const OR_DROP = 'or take it off the project’s files to copy.';

type Source = Pick<Environment, 'repository' | 'folder' | 'copy'>;

export interface CopySource {
  /** From the top of the repository. */
  path: string;
  /** The real file. */
  source: string;
  isProgram: boolean;
  /** Changes when the file does. */
  stamp: string;
}

export interface Copy extends CopySource {
  content: Buffer;
  digest: string;
}

const fromTop = (folder: string | undefined, name: string) => path.join(folder ?? '.', name, '.');
const leadsOut = (file: string) => /^\.\.(\/|$)/.test(file);

async function listFiles(repository: string, options: string[], file: string): Promise<string[]> {
  const { stdout, stderr, failed } = await ownerGit(repository, [
    '--literal-pathspecs',
    'ls-files',
    '-z',
    ...options,
    '--',
    file,
  ]);
  if (failed) throw refused(`Git could not look for ${file} in ${repository}: ${stderr}`);
  return splitAtNul(stdout);
}

const ignoredAt = (repository: string, file: string) =>
  listFiles(repository, ['--others', '--ignored', '--exclude-standard'], file);

async function whyNothingAt(repository: string, file: string): Promise<string> {
  const full = path.join(repository, file);
  if (!(await lstat(full).catch(() => null))) return `${full} does not exist. Make it, ${OR_DROP}`;
  if ((await realpath(path.dirname(full))) !== path.dirname(full))
    return `${full} lies behind a link. Name it by its real path in the repository, ${OR_DROP}`;
  if ((await listFiles(repository, [], file)).length > 0)
    return `${full} is tracked by git, so checkouts get it from their commit. Take it off the project’s files to copy.`;
  return `${full} is not a file that git ignores, and holds none. Add it to .gitignore, ${OR_DROP}`;
}

async function sourceOf(repository: string, file: string): Promise<CopySource & { size: number }> {
  const full = path.join(repository, file);
  const source = await realpath(full).catch(() => null);
  if (!source || !isInside(repository, source) || isInside(path.join(repository, '.git'), source))
    throw refused(`${full} is a link to no file of the repository. Put the file in its place, ${OR_DROP}`);
  const entry = await stat(source);
  if (!entry.isFile())
    throw refused(`${full} is a link to a folder, or a repository of its own. Name plain files, ${OR_DROP}`);
  const { size, mode, ctimeMs, ino } = entry;
  return { path: file, source, size, isProgram: (mode & 0o100) !== 0, stamp: `${ino} ${size} ${ctimeMs}` };
}

/** The files that the project names, as they are now. What cannot be copied is thrown as a `Problem`. */
export async function findCopies({ repository, folder, copy = [] }: Source): Promise<CopySource[]> {
  if (copy.length === 0) return [];
  if (!repository || !existsSync(repository))
    throw refused(
      `The project copies files from ${repository ?? 'a repository'}, which is not on this machine.`,
    );
  const files = new Set<string>();
  for (const name of copy) {
    const file = fromTop(folder, name);
    if (leadsOut(file)) throw refused(`${name} is outside the repository. Move it inside, ${OR_DROP}`);
    const found = await ignoredAt(repository, file);
    if (found.length === 0) throw refused(await whyNothingAt(repository, file));
    for (const each of found) files.add(each);
  }
  const tooMuch = (amount: string) =>
    refused(
      `A project can copy in ${amount} at most, and ${copy.join(', ')} is more. Have set-up make the rest.`,
    );
  if (files.size > MOST.files) throw tooMuch(`${MOST.files} files`);
  const sources = await Promise.all([...files].sort().map((file) => sourceOf(repository, file)));
  if (sources.reduce((sum, { size }) => sum + size, 0) > MOST.megabytes * 1e6)
    throw tooMuch(`${MOST.megabytes} MB`);
  return sources;
}

export async function readCopies(sources: CopySource[]): Promise<Copy[]> {
  const copies: Copy[] = [];
  for (const each of sources) {
    const content = await readFile(each.source).catch((error) => {
      throw refused(`${each.source} cannot be read (${error.code}). Mend that, ${OR_DROP}`);
    });
    copies.push({ ...each, content, digest: createHash('sha256').update(content).digest('hex') });
  }
  return copies;
}

/**
 * Those of these paths that are ignored, exist in the owner's folder and are not copied in already.
 * They are taken and given back from the project's folder, as `--copy` wants them.
 */
export async function uncopiedAmong({ repository, folder, copy = [] }: Source, names: string[]) {
  if (!repository) return [];
  const copied = copy.map((name) => path.join(repository, fromTop(folder, name)));
  const files = names.filter((name) => !/^\/|\0/.test(name)).map((name) => fromTop(folder, name));
  const found: string[] = [];
  for (const file of new Set(files)) {
    const full = path.join(repository, file);
    if (leadsOut(file) || !existsSync(full) || copied.some((dir) => isInside(dir, full))) continue;
    if (!(await ownerGit(repository, ['check-ignore', '--quiet', '--', `./${file}`])).failed)
      found.push(wayFrom(folder, file));
  }
  return found;
}
