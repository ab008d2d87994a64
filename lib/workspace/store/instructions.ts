import path from 'node:path';
import { clip, storable } from '@/lib/core/text';
import { OUTPUT_LIMIT } from '@/lib/workspace/output';
import { commitName, type Store } from './store';

const DEEPEST = 30;
/** The top of a checkout as an agent may spell it, with a sandbox or without. */
const TOP = /^(\/workspace|\/.*\/(room-\w+|current)\/checkout)(\/|$)/;

/** A folder's AGENTS.md, or else its CLAUDE.md. */
export async function instructionsIn(store: Store, commit: string, folder: string) {
  for (const name of ['AGENTS.md', 'CLAUDE.md']) {
    const file = path.join(folder, name);
    // One is often a link to the other.
    const input = `${commitName(commit)}:${file}\n`;
    const answer = await store.git(['cat-file', '--batch', '--follow-symlinks'], { input });
    const [, content] = /^\w+ blob \d+\n\uFEFF?(.*)$/s.exec(answer) ?? [];
    if (content) return { path: file, text: clip(storable(content), OUTPUT_LIMIT) };
  }
  return null;
}

export async function instructionsFor(store: Store, commit: string, given: string) {
  const relative = path.normalize(given.replace(TOP, ''));
  if (/^(\/|\.\.?(\/|$))|[\0\n]/.test(relative)) return [];
  const steps = relative.split('/').filter(Boolean).slice(0, DEEPEST);
  const folders = steps.map((_, index) => steps.slice(0, index + 1).join('/'));
  // One look settles the usual case, in which there are none.
  const input = folders
    .map((folder) => `${commitName(commit)}:${folder}/AGENTS.md\n${commit}:${folder}/CLAUDE.md\n`)
    .join('');
  const types = (await store.git(['cat-file', '--batch-check=%(objecttype)'], { input })).split('\n');
  const present = folders.filter((_, index) => types.slice(2 * index, 2 * index + 2).includes('blob'));
  const found = await Promise.all(present.map((folder) => instructionsIn(store, commit, folder)));
  return found.filter((entry) => entry !== null);
}
