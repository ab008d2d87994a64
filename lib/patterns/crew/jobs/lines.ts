import { posix } from 'node:path';

export const addedLines = (patch: string): string[] =>
  patch
    .split('\n')
    .filter((line) => line.startsWith('+') && !line.startsWith('+++ '))
    .map((line) => line.slice(1).trim());

export const squeeze = (text: string): string => text.trim().replace(/\s+/g, ' ');

/** What a member may mean by a path, from the top of the repository: first within the project's folder. */
export const pathsMeantBy = (given: string, folder: string): string[] =>
  (given.startsWith('/') ? [given.replace(/^\/workspace\//, '')] : [posix.join(folder, given), given])
    .map(posix.normalize)
    .filter((path) => !posix.isAbsolute(path) && !path.startsWith('../'));
