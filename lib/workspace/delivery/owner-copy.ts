import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, realpath, rename } from 'node:fs/promises';
import path from 'node:path';
import { badInput, messageOf, refused } from '@/lib/core/problem';
import { removeTree } from '@/lib/workspace/disk';
import { git, ownerGit, packFrom, splitAtNul } from '@/lib/workspace/git';
import { takeLfs } from '@/lib/workspace/lfs/store';
import { listNames } from '@/lib/workspace/names';
import type { Store } from '@/lib/workspace/store/store';
import { fillSubmodules } from '@/lib/workspace/store/submodules';
import { ask } from './owners-git';

/** A new repository at `commit`, made from the store, so that it holds no hook or setting of an agent's. */
export async function makeCopy(store: Store, commit: string, dir: string, branch: string): Promise<void> {
  const unusable = (error: unknown) =>
    badInput(`Cannot make a copy in ${dir} (${messageOf(error)}). Choose a new or empty folder.`);
  const draft = await mkdir(path.dirname(dir), { recursive: true })
    .then(async () => realpath(await mkdtemp(`${dir}-`)))
    .catch((error) => Promise.reject(unusable(error)));
  try {
    await store.checkOut(draft, commit);
    await git(draft, ['branch', '--move', branch]);
    await fillSubmodules(store, draft, commit);
    // This replaces nothing but an empty folder.
    await rename(draft, dir).catch((error) => Promise.reject(unusable(error.code)));
  } finally {
    await removeTree(draft);
  }
}

/** So that a deploy can be `git push production`. */
export async function copyRemotes(repository: string, dir: string): Promise<void> {
  const { stdout } = await ownerGit(repository, ['config', '--local', '-z', '--get-regexp', '^remote\\.']);
  for (const record of splitAtNul(stdout)) {
    const [key = '', ...value] = record.split('\n');
    await git(dir, ['config', '--add', key, value.join('\n')]);
  }
}

/** Copies the commits made since `known` to the store, and returns the last. */
export async function takeCopy(store: Store, dir: string, known: string): Promise<string> {
  if (!existsSync(path.join(dir, '.git')))
    throw refused(`The copy in ${dir} is gone. Put it back, or make another with \`headcount checkout\`.`);
  const status = await ask(dir, ['status', '--porcelain', '-z', '--no-renames', '--untracked-files=normal']);
  const loose = splitAtNul(status).map((record) => record.slice(3));
  if (loose.length > 0)
    throw refused(
      `${dir} has uncommitted ${listNames(loose)}. Commit or remove that, and hand it back again.`,
    );

  const head = await ask(dir, ['rev-parse', '--verify', 'HEAD^{commit}']);
  const pack = packFrom(dir, [head], [known]);
  // Not a fetch, which would mark what agents wrote as the owner's own.
  const rejection = await store.receive(pack);
  if (rejection !== null) throw refused(`Git could not read the commits in ${dir}: ${rejection}`);
  await takeLfs(store, dir, head, known);
  return store.keep(head);
}
