import { lstatSync, mkdirSync, readdirSync, renameSync, rmdirSync } from 'node:fs';
import path from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { refused } from '@/lib/core/problem';
import { foldersOf } from '@/lib/workspace/names';
import { decode, type parseChanges } from '@/lib/workspace/store/tree-entry';

// The work tree changes by renames alone, which need no filter and no room, and can be made backwards.
// Names are bytes read as Latin-1. The calls are synchronous, which for so many small ones is far quicker.

type Change = ReturnType<typeof parseChanges>[number];

interface Step {
  name: string;
  /** The stamps of the file that goes and of the one that comes. */
  goes: string | null;
  comes: string | null;
}

export interface Swap {
  /** Removals first, which clears the way where a file and a folder trade places. */
  steps: Step[];
  /** Folders that are not there yet, outermost first. */
  made: string[];
  /** Folders to remove if the merge leaves them empty, innermost first. */
  emptied: string[];
}

export interface Places {
  workTree: string;
  /** Holds the files that come, under their own names. */
  staged: string;
  /** Takes the files that go, by the number of their step. */
  aside: string;
}

const SUBMODULE = '160000';
const STEPS_AT_ONCE = 500;

const isFile = (mode: string | null) => mode !== null && mode !== SUBMODULE;
const at = (dir: string, name: string) =>
  Buffer.concat([Buffer.from(`${dir}/`), Buffer.from(name, 'latin1')]);

/** Runs a call that may fail in these ways. */
function unless<T>(codes: string[], call: () => T): T | undefined {
  try {
    return call();
  } catch (error) {
    if (!codes.includes((error as NodeJS.ErrnoException).code ?? '')) throw error;
  }
}

const statOf = (file: Buffer) =>
  unless(['ENOTDIR', 'ELOOP'], () => lstatSync(file, { throwIfNoEntry: false }));

/** Stays the same over a rename, and changes with any edit. */
function stampOf(file: Buffer): string | null {
  const stat = statOf(file);
  if (stat?.isDirectory()) return 'folder';
  return stat ? `${stat.ino} ${stat.mode} ${stat.size} ${stat.mtimeMs}` : null;
}

const holdsNoFile = (dir: Buffer): boolean =>
  readdirSync(dir, { encoding: 'latin1' }).every((name) => {
    const inner = Buffer.concat([dir, at('', name)]);
    return stampOf(inner) === 'folder' && holdsNoFile(inner);
  });

const removeIfEmpty = (dir: Buffer) =>
  unless(['ENOENT', 'ENOTDIR', 'ENOTEMPTY', 'EEXIST', 'EBUSY'], () => rmdirSync(dir));

async function forEach<T>(items: T[], job: (item: T, index: number) => void): Promise<void> {
  for (const [index, item] of items.entries()) {
    if (index % STEPS_AT_ONCE === 0) await setImmediate();
    job(item, index);
  }
}

/** Of the files that are to go. Take them before git is asked about edits, so that a later one shows. */
export async function stampFiles(workTree: string, changes: Change[]): Promise<(string | null)[]> {
  const stamps: (string | null)[] = [];
  await forEach(changes, ({ name, modes }) =>
    stamps.push(isFile(modes[0]) ? stampOf(at(workTree, name)) : null),
  );
  return stamps;
}

export async function planSwap(
  { workTree, staged }: Places,
  changes: Change[],
  stamps: (string | null)[],
): Promise<Swap> {
  const steps: Step[] = [];
  const [needed, left] = [new Set<string>(), new Set<string>()];
  await forEach(changes, ({ name, modes: [before, after] }, index) => {
    // Git stages nothing that a sparse checkout leaves out.
    const comes = after && stampOf(at(staged, name));
    const goes = stamps[index] ?? null;
    if (isFile(after) ? comes : goes) steps.push({ name, goes, comes: isFile(after) ? comes : null });
    // A submodule is a folder, and what is in it is never touched.
    if (comes) for (const folder of foldersOf(after === SUBMODULE ? `${name}/` : name)) needed.add(folder);
    if (!after) for (const folder of foldersOf(before === SUBMODULE ? `${name}/` : name)) left.add(folder);
  });
  // Where names ignore case, a link can take a folder's place, and a rename would then reach through it.
  const clash =
    [...needed].find((folder) => stampOf(at(staged, folder)) !== 'folder') ??
    steps.find(({ comes }) => comes === 'folder')?.name;
  if (clash)
    throw refused(`This disk cannot tell ${decode(clash)} from another name. Have one of them renamed.`);
  const made = new Set<string>();
  for (const folder of needed) {
    if (made.has(path.dirname(folder)) || stampOf(at(workTree, folder)) !== 'folder') made.add(folder);
  }
  return {
    steps: steps.sort((one, other) => +!!one.comes - +!!other.comes),
    made: [...made],
    emptied: [...left].filter((folder) => !needed.has(folder)).reverse(),
  };
}

export async function swapFiles({ workTree, staged, aside }: Places, { steps, made }: Swap): Promise<void> {
  function clearWay({ name, goes }: Step, index: number) {
    const file = at(workTree, name);
    const found = stampOf(file);
    if (found === 'folder' ? !holdsNoFile(file) : found !== goes)
      throw refused(
        `The merge would overwrite your ${decode(name)}. Move what you want to keep, and try again.`,
      );
    if (found) renameSync(file, at(aside, String(index)));
  }
  await forEach(steps, (step, index) => step.comes || clearWay(step, index));
  await forEach(made, (folder) => mkdirSync(at(workTree, folder)));
  await forEach(steps, (step, index) => {
    if (!step.comes) return;
    clearWay(step, index);
    renameSync(at(staged, step.name), at(workTree, step.name));
  });
}

/** Undoes as much as was done, also of an undoing that was cut short. What the owner has touched since stays. */
export async function swapBack({ workTree, staged, aside }: Places, { steps, made }: Swap): Promise<void> {
  await forEach(steps, ({ name, comes }) => {
    if (comes && stampOf(at(workTree, name)) === comes) renameSync(at(workTree, name), at(staged, name));
  });
  await forEach(made.toReversed(), (folder) => removeIfEmpty(at(workTree, folder)));
  await forEach(steps, ({ name, comes }, index) => {
    const [file, old] = [at(workTree, name), at(aside, String(index))];
    const isOwnersNow = statOf(file) || (comes && !statOf(at(staged, name)));
    if (!statOf(old) || isOwnersNow) return;
    // A folder on the way may be one that the owner has since removed, or replaced.
    if (foldersOf(name).some((folder) => (stampOf(at(workTree, folder)) ?? 'folder') !== 'folder')) return;
    mkdirSync(at(workTree, path.dirname(name)), { recursive: true });
    renameSync(old, file);
  });
}

export const removeEmptied = ({ workTree }: Places, { emptied }: Swap): Promise<void> =>
  forEach(emptied, (folder) =>
    unless(['EACCES', 'EPERM', 'EROFS'], () => removeIfEmpty(at(workTree, folder))),
  );
