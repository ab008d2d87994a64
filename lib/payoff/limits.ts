import { badInput } from '@/lib/core/problem';

export const MAX_FILE_MEGABYTES = 25;
export const MAX_FILE_ROWS = 250_000;

export function checkFileSize(bytes: number): void {
  if (bytes > MAX_FILE_MEGABYTES * 2 ** 20) {
    throw badInput(`The file is over ${MAX_FILE_MEGABYTES} MB. Split it and import each part.`);
  }
}
