import { isUtf8 } from 'node:buffer';
import { existsSync } from 'node:fs';
import { lstat, mkdir, readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { badInput, isProblem, notFound } from '@/lib/core/problem';
import { storable } from '@/lib/core/text';
import { OUTPUT_LIMIT } from '@/lib/workspace/output';
import type { Checkout } from '@/lib/workspace/types';
import { locate } from './locate';
import type { Room } from './room';

const FILE_LIMIT = 20_000_000;

type Edit = Parameters<Checkout['editFile']>[1];

const missingFile = (given: string) => notFound(`${given} does not exist. Find the file with search or ls.`);

/** Turns the file system's errors, which name the host's paths, into ones the agent can act on. */
async function explained<T>(given: string, action: () => Promise<T>): Promise<T> {
  try {
    return await action();
  } catch (error) {
    if (isProblem(error) || !(error instanceof Error && 'code' in error)) throw error;
    if (error.code === 'ENOENT') throw missingFile(given);
    throw badInput(`${given} cannot be used (${error.message.split(',')[0]}). Look at it with bash.`);
  }
}

async function requirePlainFile(file: string, given: string): Promise<number> {
  const entry = await lstat(file).catch((error) => (error.code === 'ENOTDIR' ? null : Promise.reject(error)));
  // An overlay marks a deleted file with a device.
  if (!entry || entry.isCharacterDevice()) throw missingFile(given);
  if (entry.isDirectory()) throw badInput(`${given} is a folder. Name a file, or list it with ls.`);
  if (!entry.isFile()) throw badInput(`${given} is not a regular file. Use bash for it.`);
  return entry.size;
}

async function readTextBytes(file: string, given: string): Promise<Buffer> {
  if ((await requirePlainFile(file, given)) > FILE_LIMIT) {
    throw badInput(`${given} is over ${FILE_LIMIT / 1e6} MB. Use head, grep or sed through bash.`);
  }
  const bytes = await readFile(file);
  if (bytes.subarray(0, 8_000).includes(0)) throw badInput(`${given} is binary. Inspect it through bash.`);
  return bytes;
}

/** `offset` is the first line to show, counted from 1. */
export const read = (room: Room, given: string, { offset = 1, limit = Number.POSITIVE_INFINITY } = {}) =>
  explained(given, async () => {
    const content = (await readTextBytes(await locate(room, given, 'read'), given)).toString();
    return page(content, Math.max(1, offset), Math.max(1, limit));
  });

function page(content: string, first: number, limit: number): string {
  let shown = '';
  let last = first - 1;
  let total = 0;
  for (const [line] of content.matchAll(/[^\n]*\n|[^\n]+/g)) {
    const isNext = ++total === last + 1 && total - first < limit;
    if (!isNext || (shown && shown.length + line.length > OUTPUT_LIMIT)) continue;
    shown += line;
    last = total;
  }
  if (first > Math.max(total, 1)) throw badInput(`The file ends at line ${total}. Give a smaller offset.`);
  if (shown.length > OUTPUT_LIMIT) {
    shown = `${shown.slice(0, OUTPUT_LIMIT)}\n[Line ${first} is cut. Read the rest of it through bash.]\n`;
  }
  if (last >= total) return storable(shown);
  return storable(`${shown}[Lines ${first}-${last} of ${total}. Read on with offset ${last + 1}.]`);
}

export const write = (room: Room, given: string, content: string) =>
  explained(given, async () => {
    const file = await locate(room, given, 'create');
    const size = existsSync(file) ? await requirePlainFile(file, given) : 0;
    await room.meter().take(Buffer.byteLength(content) - size);
    await mkdir(path.dirname(file), { recursive: true });
    await writeFile(file, content);
  });

export const edit = (room: Room, given: string, change: Edit) =>
  explained(given, async () => {
    const file = await locate(room, given, 'edit');
    const bytes = await readTextBytes(file, given);
    if (!isUtf8(bytes)) throw badInput(`${given} is not UTF-8, and editing would damage it. Use bash.`);
    const content = replace(bytes.toString(), change, given);
    await room.meter().take(Buffer.byteLength(content) - bytes.length);
    await writeFile(file, content);
  });

/** Models write \n, whatever they have read. A file whose lines all end in \r\n stays that way. */
function inEndingsOf(content: string, { oldText, newText, ...rest }: Edit): Edit {
  const isCrlf = content.includes('\r\n') && !/(?<!\r)\n/.test(content);
  const fitted = (text: string) => (isCrlf ? text.replace(/\r?\n/g, '\r\n') : text);
  return { ...rest, oldText: fitted(oldText), newText: fitted(newText) };
}

function replace(content: string, change: Edit, given: string): string {
  const { oldText, newText, replaceAll } = inEndingsOf(content, change);
  if (oldText === '') throw badInput('The text to replace is empty. Quote some, or write the whole file.');
  if (oldText === newText) throw badInput('The old and new texts are the same. Give the changed text.');
  const parts = content.split(oldText);
  const matches = parts.length - 1;
  if (matches === 0) {
    const squeeze = (text: string) => text.replace(/\s+/g, ' ').trim();
    const endings = content.includes('\r\n') ? ' (its lines end in \\r\\n)' : '';
    const hint = squeeze(content).includes(squeeze(oldText))
      ? `, except with other whitespace${endings}`
      : '';
    throw badInput(`That text is not in ${given}${hint}. Read the file and copy the text exactly.`);
  }
  if (!replaceAll && content.indexOf(oldText) !== content.lastIndexOf(oldText)) {
    throw badInput(
      `That text is in ${given} ${Math.max(matches, 2)} times. Quote more of the lines around it, or replace all.`,
    );
  }
  if (content.length + matches * (newText.length - oldText.length) > FILE_LIMIT) {
    throw badInput(`That would take ${given} over ${FILE_LIMIT / 1e6} MB. Make a smaller change.`);
  }
  return parts.join(newText);
}
