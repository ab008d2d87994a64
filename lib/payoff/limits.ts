import { badInput } from '@/lib/core/problem';

/** With fewer tasks than this behind it, the report draws no conclusion. */
export const MIN_TASKS = 10;
/** A report covers this many of a task type's shapes, those with the most rows. */
export const MAX_SHAPES = 200;

export const MAX_FILE_MEGABYTES = 25;
export const MAX_FILE_ROWS = 250_000;

export function checkFileSize(bytes: number): void {
  if (bytes > MAX_FILE_MEGABYTES * 2 ** 20) {
    throw badInput(`The file is over ${MAX_FILE_MEGABYTES} MB. Split it and import each part.`);
  }
}
