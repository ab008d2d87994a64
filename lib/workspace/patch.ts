import type { Diff, FileChange } from './types';

// Reading and describing patches, for the server, the page and the command line alike.

const ESCAPES: Record<string, string> = { a: '\x07', b: '\b', t: '\t', n: '\n', v: '\v', f: '\f', r: '\r' };
const KINDS: Record<string, string> = {
  '100644': 'file',
  '100755': 'executable',
  '120000': 'link',
  '160000': 'submodule',
};

/** Starts a file's patch. No line of content can, since git puts a sign before each. */
export const HEADER = 'diff --git ';

/** Undoes git's quoting. An escaped byte becomes one character. */
export const unquote = (name: string): string =>
  name.startsWith('"')
    ? name
        .slice(1, -1)
        .replace(/\\([0-7]{3}|.)/g, (_, code: string) =>
          code.length === 3 ? String.fromCharCode(Number.parseInt(code, 8)) : (ESCAPES[code] ?? code),
        )
    : name;

/** The file that a patch is for. Renames are not looked for, so its first line gives one name twice. */
export function nameIn(patch: string): string {
  const names = (patch.split('\n', 1)[0] ?? '').slice(HEADER.length);
  return unquote(names.slice(0, (names.length - 1) / 2)).slice('a/'.length);
}

/** For a patch that was stored without its list of files. */
export function diffOf(patch: string): Diff {
  const files = new Map<string, FileChange>();
  let end = 0;
  for (const part of patch.split(new RegExp(`(?<=\n)(?=${HEADER})`))) {
    end += part.length;
    if (!part.startsWith(HEADER)) continue;
    const path = nameIn(part);
    // A file that becomes a link has two parts.
    const { added = 0, removed = 0, span: [start] = [end - part.length] } = files.get(path) ?? {};
    const lines = part.split('\n@@').slice(1).join('');
    const count = (sign: string) => lines.split(`\n${sign}`).length - 1;
    files.set(path, { path, added: added + count('+'), removed: removed + count('-'), span: [start, end] });
  }
  return { files: [...files.values()], patch, truncated: false };
}

/** Null when the file was too large to be given. */
export const patchOf = ({ patch }: Diff, { span }: FileChange): string | null =>
  span ? patch.slice(...span) : null;

export const nameOf = ({ path, quoted }: FileChange): string => quoted ?? path;

function describeModes([before, after]: FileChange['modes'] = [null, null]): string | null {
  const [was, is] = [KINDS[before ?? ''], KINDS[after ?? '']];
  if (was === is) return is === 'link' || is === 'submodule' ? is : null;
  if (was && is) return `${was} → ${is}`;
  return is ? `new ${is}` : `deleted ${was}`;
}

/** What a file's lines do not say, such as "file → link" or "generated". */
export const remarksOn = ({ modes, binary, folded }: FileChange): string[] =>
  [describeModes(modes), binary && 'binary', folded].filter((remark) => typeof remark === 'string');

/** The paths in `first` lead, and folded files come last. */
export function leadingWith<Change extends Pick<Diff, 'files'>>(change: Change, first: string[]): Change {
  const leading = new Set(first);
  const rank = ({ path, folded }: FileChange) => (leading.has(path) ? 0 : folded ? 2 : 1);
  return { ...change, files: change.files.toSorted((one, other) => rank(one) - rank(other)) };
}
