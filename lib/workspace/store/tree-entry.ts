export interface TreeEntry {
  path: string;
  mode: string;
  object: string;
  /** The path as git quotes it, which survives names that are not UTF-8. */
  quotedPath: string;
}

const NO_OBJECT = '0'.repeat(40);
const ESCAPES: Record<string, string> = { a: '\x07', b: '\b', t: '\t', n: '\n', v: '\v', f: '\f', r: '\r' };

export const removal = (entry: TreeEntry): TreeEntry => ({ ...entry, mode: '0', object: NO_OBJECT });

export const isSubmodule = (entry: TreeEntry): boolean => entry.mode === '160000';

function unquote(name: string): string {
  if (!name.startsWith('"')) return name;
  const bytes = name
    .slice(1, -1)
    .replace(/\\([0-7]{3}|.)/g, (_, code: string) =>
      code.length === 3 ? String.fromCharCode(Number.parseInt(code, 8)) : (ESCAPES[code] ?? code),
    );
  return Buffer.from(bytes, 'latin1').toString();
}

/** Reads what `git ls-tree` prints with `core.quotePath` on. */
export const parseTree = (listing: string): TreeEntry[] =>
  Array.from(
    listing.matchAll(/^(\d+) \w+ (\w+)\t(.+)$/gm),
    ([, mode = '', object = '', quotedPath = '']) => ({
      path: unquote(quotedPath),
      mode,
      object,
      quotedPath,
    }),
  );
