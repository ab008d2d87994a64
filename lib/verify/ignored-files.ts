import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import type { Room } from '@/lib/workspace/checkout/room';
import { uncopiedAmong } from '@/lib/workspace/copies';
import { fullPath } from '@/lib/workspace/folder';
import { readFiles } from '@/lib/workspace/read-files';
import type { Store } from '@/lib/workspace/store/store';

// Finds the files that the owner has, that git ignores, and that a failing check seems to want.

const MOST_PATHS = 500;
const MOST_SOURCES = 10;
const MOST_NAMED = 5;
const INSTALLED = /(^|\/)(node_modules|\.?venv|__pycache__|\.pytest_cache|target|\.git)(\/|$)/;
const VARIABLE_FILES = ['.env', '.env.test', '.env.local', '.env.test.local'];
const UNSET = /undefined|null|None|KeyError|not set|missing|required/i;

/** All that looks like a path, from the project's folder. */
function pathsIn(text: string, room: Room): string[] {
  const start = fullPath(room.sandbox.pathOf(room.checkout), room.environment.folder);
  const words = text.split(/[^\w./@+-]+/).map((word) => word.replace(/\.+$/, ''));
  const paths = [...new Set(words)]
    .filter((word) => /[./]/.test(word) && /\w/.test(word) && word.length < 300 && !INSTALLED.test(word))
    .map((word) => path.relative(start, path.resolve(start, word)));
  return [...new Set(paths)].filter(Boolean).slice(0, MOST_PATHS);
}

/** Loaders pass over a missing `.env` in silence, and what shows is a variable that is not set. */
async function variableFilesBehind(text: string, cited: string[], room: Room, store: Store, commit: string) {
  const { repository, folder } = room.environment;
  const files = UNSET.test(text) ? await uncopiedAmong(room.environment, VARIABLE_FILES) : [];
  if (!repository || files.length === 0) return [];
  const sources = await readFiles(
    store.git.bind(store),
    commit,
    cited.map((file) => path.join(folder ?? '.', file)),
  );
  const words = new Set(
    [text, ...(sources?.filter(Boolean).slice(0, MOST_SOURCES) ?? [])].join('\n').split(/\W+/),
  );
  const wanted: string[] = [];
  for (const file of files) {
    const content = await readFile(path.join(fullPath(repository, folder), file), 'utf8').catch(() => '');
    const names = Array.from(content.matchAll(/^(?:export +)?([A-Z]\w+) *=/gm), ([, name = '']) => name);
    if (names.some((name) => words.has(name) && !room.environment.variables?.[name])) wanted.push(file);
  }
  return wanted;
}

/** The room is the one in which the check failed. */
export async function ignoredFilesIn(
  text: string,
  room: Room,
  store: Store,
  commit: string,
): Promise<string[]> {
  const cited = pathsIn(text, room);
  const tops = [room.checkout.host, path.join(room.layer, 'checkout')];
  // A build's output is ignored too, and the check may have made its own.
  const isAbsent = (file: string) =>
    !tops.some((top) => existsSync(path.join(fullPath(top, room.environment.folder), file)));
  const files = [
    ...(await uncopiedAmong(room.environment, cited.filter(isAbsent))),
    ...(await variableFilesBehind(text, cited, room, store, commit)).filter(isAbsent),
  ];
  return [...new Set(files)].slice(0, MOST_NAMED);
}
