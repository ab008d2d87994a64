import { existsSync } from 'node:fs';
import { link, mkdir, mkdtemp, readdir, rename } from 'node:fs/promises';
import path from 'node:path';
import { inTurn } from '@/lib/workspace/queue';
import { Store } from './store';

const MODEL = 'blank.git';

/** A store with one empty commit. Returns that commit, which is always the same. */
async function makeBlank(store: Store): Promise<string> {
  await store.create();
  const empty = await store.git(['mktree'], { input: '' });
  return store.keep(await store.commit(empty, [], 'Start'), 'base');
}

/** Git replaces files and never writes into them, so links are as good as copies, and are on disk already. */
async function linkAll(from: string, to: string): Promise<void> {
  for (const entry of await readdir(from, { withFileTypes: true })) {
    const [source, target] = [path.join(from, entry.name), path.join(to, entry.name)];
    if (entry.isFile()) await link(source, target);
    else await mkdir(target).then(() => linkAll(source, target));
  }
}

/** Starts the stores of teams with no repository from one model, which spares each run five git processes. */
export function blankStores(home: string): (store: Store) => Promise<string> {
  const model = new Store(path.join(home, MODEL));
  let commit: string | undefined;
  return async (store) => {
    if (existsSync(store.dir)) return makeBlank(store);
    const blank = await inTurn(model.dir, async () => {
      commit ??= await makeBlank(model);
      return commit;
    });
    await mkdir(path.dirname(store.dir), { recursive: true, mode: 0o700 });
    const draft = await mkdtemp(`${store.dir}-`);
    await linkAll(model.dir, draft);
    await rename(draft, store.dir);
    return blank;
  };
}
