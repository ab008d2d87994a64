import type { Readable } from 'node:stream';
import { storable } from '@/lib/core/text';
import { readUpTo } from '@/lib/workspace/read-up-to';
import type { Diff, FileChange } from '@/lib/workspace/types';

const PATCH_LIMIT = 1_000_000;
const READ_LIMIT = 16 * PATCH_LIMIT;

/** Makes git print the counts for every file, an empty record, then the patch. */
export const DIFF_FORMAT = ['--numstat', '--patch', '-z', '--no-renames'];

export async function readDiff(stream: Readable): Promise<Diff> {
  const text = (await readUpTo(stream, READ_LIMIT)).toString();
  const gap = text.indexOf('\0\0');
  const files = parseCounts(gap < 0 ? text : text.slice(0, gap + 1));
  const patch = gap < 0 ? '' : text.slice(gap + 2);
  const truncated = patch.length > PATCH_LIMIT || (gap < 0 && files.length > 0);
  // Cutting between files keeps the patch one that a viewer can parse.
  const end = truncated ? patch.lastIndexOf('\ndiff --git ', PATCH_LIMIT) + 1 : patch.length;
  return { files, patch: storable(patch.slice(0, end)), truncated };
}

const parseCounts = (records: string): FileChange[] =>
  Array.from(records.matchAll(/(\d+|-)\t(\d+|-)\t([^\0]+)\0/g), ([, added, removed, path = '']) => ({
    path,
    added: Number(added) || 0,
    removed: Number(removed) || 0,
  }));
