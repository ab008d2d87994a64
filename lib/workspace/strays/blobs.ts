import { streamGit } from '@/lib/workspace/git';
import type { Store } from '@/lib/workspace/store/store';

/** How much of a file is searched. */
const READ_LIMIT = 4_000_000;

/** The start of each blob in turn, as Latin-1, from one process and holding one at a time. */
export async function* readBlobs(store: Store, objects: string[]): AsyncGenerator<string, undefined> {
  if (objects.length === 0) return;
  let [header, text, size, left] = ['', '', 0, 0];
  const stream = streamGit(store.dir, ['cat-file', '--batch=%(objectsize)'], `${objects.join('\n')}\n`);
  for await (const chunk of stream) {
    for (let rest: Buffer = chunk; rest.length > 0; ) {
      if (left === 0) {
        const end = rest.indexOf('\n');
        header += rest.toString('latin1', 0, end < 0 ? undefined : end);
        if (end < 0) break;
        size = Number(header);
        if (Number.isNaN(size)) throw new Error(`Git could not read a file: ${header}`);
        // A line feed follows the content.
        [header, left, rest] = ['', size + 1, rest.subarray(end + 1)];
      }
      const piece = rest.subarray(0, left);
      if (text.length < READ_LIMIT) text += piece.toString('latin1');
      [left, rest] = [left - piece.length, rest.subarray(piece.length)];
      if (left > 0) continue;
      yield text.slice(0, Math.min(size, READ_LIMIT));
      text = '';
    }
  }
}
