import { mkdtemp, rm } from 'node:fs/promises';
import path from 'node:path';
import type { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { createGzip } from 'node:zlib';
import { streamGit } from '@/lib/workspace/git';
import { commitName, type Store } from '@/lib/workspace/store/store';

/** A commit's files under a folder. With `since`, only those that have changed, and the patch beside them. */
export interface Part {
  folder: string;
  commit: string;
  since?: string;
}

const QUOTING = ['-c', 'core.quotePath=true'];

/** Lines for `git update-index --index-info`. */
async function entriesOf(store: Store, { folder, commit, since }: Part): Promise<string[]> {
  const under = (name: string) => name.replace(/^"?/, (quote) => `${quote}${folder}/`);
  if (!since)
    return (await store.list(commit)).map(
      ({ mode, object, quotedPath }) => `${mode} ${object}\t${under(quotedPath)}\n`,
    );
  const range = ['diff-tree', '-r', commitName(since), commitName(commit)];
  const listing = await text(streamGit(store.dir, [...QUOTING, ...range, '--diff-filter=d']));
  const input = streamGit(store.dir, [...range, '--patch', '--binary']);
  const patch = await store.git(['hash-object', '-w', '--stdin'], { input });
  return [
    `100644 ${patch}\t${folder}.patch\n`,
    ...Array.from(
      listing.matchAll(/^:\d+ (\d+) \w+ (\w+) \w+\t(.+)$/gm),
      ([, mode, object, name = '']) => `${mode} ${object}\t${under(name)}\n`,
    ),
  ];
}

/** A gzipped tar file, made from the store alone. Null if it would pass `limit` bytes. */
export async function archive(store: Store, parts: Part[], limit: number): Promise<Buffer | null> {
  const scratch = await mkdtemp(path.join(store.dir, 'index-'));
  const env = { GIT_INDEX_FILE: path.join(scratch, 'index') };
  try {
    for (const part of parts)
      await store.git(['update-index', '--index-info'], {
        env,
        input: (await entriesOf(store, part)).join(''),
      });
    const tree = await store.git(['write-tree'], { env });
    // The store has no work tree, so no attribute among the files can drop or rewrite one of them.
    const tar = streamGit(store.dir, ['archive', '--format=tar', '--worktree-attributes', tree]);
    const pieces: Buffer[] = [];
    let size = 0;
    for await (const piece of tar.compose<Readable>(createGzip())) {
      size += piece.length;
      if (size > limit) return null;
      pieces.push(piece);
    }
    return Buffer.concat(pieces);
  } finally {
    await rm(scratch, { recursive: true });
  }
}
