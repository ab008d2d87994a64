import path from 'node:path';
import { quote } from 'shell-quote';

// A project's folder is named from the top of its repository. The top itself has no name.

type Folder = string | null | undefined;

export const fullPath = (top: string, folder: Folder): string => path.join(top, folder ?? '');

export const topOf = ({ path: dir, folder }: { path: string; folder: Folder }): string =>
  path.resolve(dir, wayFrom(folder, '.'));

/** The path by which one who stands in `folder` knows a path from the top. */
export const wayFrom = (folder: Folder, to: Folder): string =>
  path.relative(`/${folder ?? ''}`, `/${to ?? ''}`) || '.';

/** The folder and each one above it as far as the top, which is `.`. */
export const upwardsFrom = (folder: Folder): string[] =>
  !folder || folder === '.' ? ['.'] : [folder, ...upwardsFrom(path.dirname(folder))];

/** A shell command that starts in another folder. */
export const startingIn = (dir: string, command: string): string =>
  dir === '.' ? command : `cd -- ${quote([dir])} || exit\n${command}`;
