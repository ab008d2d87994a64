import { createReadStream } from 'node:fs';
import path from 'node:path';
import { buffer } from 'node:stream/consumers';
import { badInput, messageOf } from '@/lib/core/problem';

const MAX_MB = 20;

/** Reads at most one byte past the limit, since a pipe has no size to ask for. */
export const readUpTo = (file: string, maxBytes: number, cure: string): Promise<Buffer> =>
  buffer(createReadStream(file, { end: maxBytes })).catch((error) => {
    throw badInput(`Cannot read ${file} (${messageOf(error)}). ${cure}`);
  });

export async function readAttachments(files: string[] | undefined) {
  if (!files) return undefined;
  const attachments = [];
  let room = MAX_MB * 2 ** 20;
  for (const file of files) {
    const bytes = await readUpTo(file, room, 'Give --attach a file.');
    room -= bytes.length;
    if (room < 0)
      throw badInput(`The attachments are over ${MAX_MB} MB in all. Attach fewer or smaller files.`);
    attachments.push({ name: path.basename(file), base64: bytes.toString('base64') });
  }
  return attachments;
}
