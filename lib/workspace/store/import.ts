import { ownerGit } from '@/lib/workspace/git';
import type { Sandbox } from '@/lib/workspace/sandbox/sandbox';
import type { Store } from './store';
import { importSubmodules } from './submodules';
import { importTags } from './tags';

/** A remote's address with no name, token or query in it. A folder's path gives none. */
function publicAddress(url: string): string {
  const bare = url.replace(/^(\w+:\/\/)[^/]*@/, '$1').replace(/[?#].*/s, '');
  return /^((https?|ssh|git):\/\/|git@)[\w.:/~%+-]+$/.test(bare) ? bare : '';
}

/** Copies a commit of the owner's to the store. Returns the submodules that were not to be had. */
export async function importCommit(store: Store, sandbox: Sandbox, repository: string, commit: string) {
  await sandbox.hide(repository);
  await store.fetch(repository, commit);
  await importTags(store, repository);
  const { stdout: origin } = await ownerGit(repository, ['config', 'remote.origin.url']);
  await store.noteOrigin(publicAddress(origin));
  return importSubmodules(store, repository, commit);
}
