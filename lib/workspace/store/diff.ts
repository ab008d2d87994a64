import { isUtf8 } from 'node:buffer';
import type { Readable } from 'node:stream';
import { storable } from '@/lib/core/text';
import { HEADER, nameIn } from '@/lib/workspace/patch';
import type { Diff, FileChange } from '@/lib/workspace/types';
import { looksGenerated, type Marks } from './generated';
import { decode, parseChanges } from './tree-entry';

// Names and patches are read as Latin-1, a character a byte, so that names that are not UTF-8 stay apart.

const PATCH_LIMIT = 1_000_000;
const HOLD_LIMIT = 16 * PATCH_LIMIT;
const HUGE = 200_000;
const NEXT_FILE = `\n${HEADER}`;

/** Makes git print the modes of every file, their counts, an empty record, then the patch. */
export const DIFF_FORMAT = ['--raw', '--numstat', '--patch', '-z', '--no-renames'];

interface Entry {
  file: FileChange;
  size: number;
  /** Null once it is known not to fit. */
  patch: string | null;
  isGenerated: boolean;
}

/** Reads to the end, holding little, so that no file's size can hide another. */
export async function readDiff(stream: Readable, marksOf: Marks): Promise<Diff> {
  const pieces = piecesOf(stream);
  const entries = parseListing((await pieces.next()).value?.text ?? '');
  const all = [...entries.values()];
  const marks = await marksOf(all.map(({ file }) => file.path));
  let held = 0;
  for await (const { text, size } of pieces) {
    const entry = entries.get(nameIn(text));
    if (!entry) throw new Error(`Git gave a patch for ${nameIn(text)}, which it had not listed`);
    const { path, added, removed } = entry.file;
    // A file that becomes a link comes in two pieces.
    entry.size += size;
    entry.patch = entry.patch === null || entry.size > PATCH_LIMIT ? null : entry.patch + text;
    entry.isGenerated = marks.get(path) ?? looksGenerated(path, entry.size / Math.max(1, added + removed));
    held += text.length;
    if (held > HOLD_LIMIT) held = keepWhatFits(all);
  }
  keepWhatFits(all);

  let patch = '';
  for (const { file, size, isGenerated, patch: own } of all) {
    if (isGenerated || size > HUGE) file.folded = isGenerated ? 'generated' : 'huge';
    if (own === null) continue;
    const start = patch.length;
    patch += storable(decode(own));
    file.span = [start, patch.length];
  }
  return { files: all.map(({ file }) => file), patch, truncated: all.some(({ file }) => !file.span) };
}

/** Room goes to written files before generated ones, and to small before large. Returns how much is used. */
function keepWhatFits(entries: Entry[]): number {
  let used = 0;
  for (const entry of entries.toSorted((a, b) => +a.isGenerated - +b.isGenerated || a.size - b.size)) {
    if (entry.patch !== null && used + entry.size <= PATCH_LIMIT) used += entry.size;
    else entry.patch = null;
  }
  return used;
}

/** The listing, then each file's patch, of which no more is kept than could be shown. */
async function* piecesOf(stream: Readable): AsyncGenerator<{ text: string; size: number }, undefined> {
  let [text, size, rest, isListing] = ['', 0, '', true];
  function take(length: number) {
    // Through a buffer, since a slice of a string keeps the whole of it in memory.
    if (isListing || size <= PATCH_LIMIT)
      text += Buffer.from(rest.slice(0, length), 'latin1').toString('latin1');
    size += length;
    rest = rest.slice(length);
  }
  const nextEnd = () => rest.search(isListing ? /(?<=\0)\0/ : NEXT_FILE);
  for await (const chunk of stream) {
    rest += chunk.toString('latin1');
    for (let end = nextEnd(); end >= 0; end = nextEnd()) {
      take(end + 1);
      yield { text, size };
      [text, size, isListing] = ['', 0, false];
    }
    take(Math.max(0, rest.length - NEXT_FILE.length));
  }
  take(rest.length);
  if (size > 0) yield { text, size };
}

function parseListing(listing: string): Map<string, Entry> {
  const changes = parseChanges(listing);
  const counts = listing.split('\0').slice(2 * changes.length);
  return new Map(
    changes.map(({ name, modes }, index) => {
      const [added, removed] = counts[index]?.split('\t') ?? [];
      const path = decode(name);
      const isPlain =
        isUtf8(Buffer.from(name, 'latin1')) && !/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]|^["\s]|\s$/u.test(path);
      const file: FileChange = {
        path,
        added: Number(added) || 0,
        removed: Number(removed) || 0,
        modes,
        ...(added === '-' && { binary: true }),
        ...(!isPlain && { quoted: quote(name) }),
      };
      return [name, { file, size: 0, patch: '', isGenerated: false }];
    }),
  );
}

function quote(name: string): string {
  const escaped = (byte: string) =>
    /["\\\n\t\r]/.test(byte)
      ? JSON.stringify(byte).slice(1, -1)
      : `\\${byte.charCodeAt(0).toString(8).padStart(3, '0')}`;
  return `"${name.replace(/[^ -~]|["\\]/g, escaped)}"`;
}
