import { unquote } from '@/lib/workspace/patch';

export interface TreeEntry {
  path: string;
  mode: string;
  object: string;
  /** The path as git quotes it, which survives names that are not UTF-8. */
  quotedPath: string;
}

const NO_OBJECT = '0'.repeat(40);

export const removal = (entry: TreeEntry): TreeEntry => ({ ...entry, mode: '0', object: NO_OBJECT });

export const isSubmodule = (entry: TreeEntry): boolean => entry.mode === '160000';

/** Text from bytes that were read as Latin-1. */
export const decode = (bytes: string): string => Buffer.from(bytes, 'latin1').toString();

/** Reads what `git diff-tree -r -z --raw` prints. A mode is null where there is no such file. */
export const parseChanges = (listing: string) =>
  Array.from(listing.matchAll(/:(\d+) (\d+) [^\0]+\0([^\0]+)\0/gy), ([, before, after, name = '']) => {
    const modeOf = (mode = '') => (Number(mode) ? mode : null);
    return { name, modes: [modeOf(before), modeOf(after)] as [string | null, string | null] };
  });

/** Reads what `git ls-tree` prints with `core.quotePath` on. */
export const parseTree = (listing: string): TreeEntry[] =>
  Array.from(
    listing.matchAll(/^(\d+) \w+ (\w+)\t(.+)$/gm),
    ([, mode = '', object = '', quotedPath = '']) => ({
      path: decode(unquote(quotedPath)),
      mode,
      object,
      quotedPath,
    }),
  );
