import { existsSync, readdirSync } from 'node:fs';
import path from 'node:path';

const DEBIAN_POSTGRES = '/usr/lib/postgresql';

/** Debian keeps the Postgres server off the PATH, in a folder for each version. */
function postgresFolders() {
  if (!existsSync(DEBIAN_POSTGRES)) return [];
  return readdirSync(DEBIAN_POSTGRES)
    .sort((a, b) => Number(b) - Number(a))
    .map((version) => path.join(DEBIAN_POSTGRES, version, 'bin'));
}

/** The full path of an installed program, or undefined. */
export function findProgram(name) {
  return [...(process.env.PATH ?? '').split(path.delimiter), ...postgresFolders()]
    .map((folder) => path.join(folder, name))
    .find((file) => existsSync(file));
}
