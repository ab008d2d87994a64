import { existsSync, fsyncSync } from 'node:fs';
import { mkdir, rename, rm } from 'node:fs/promises';
import { setFlagsFromString } from 'node:v8';
import { PGlite } from '@electric-sql/pglite';
import { drizzle } from 'drizzle-orm/pglite';
import { packagePath } from '@/lib/core/package-path';
import { messageOf, refused } from '@/lib/core/problem';
import { type Database, DRIZZLE_OPTIONS } from './db';
import { asPool } from './embedded-pool';
import { migrateTo, refuseNewerData } from './version';

/** Made by the build. In a checkout that has not been built, PGlite makes its own, slowly. */
const BLANK = packagePath('dist', 'blank-database.tgz');

/** Postgres inside this process. PGlite takes no lock, so the caller must be alone with the folder. */
export async function openEmbedded(folder: string, version: number): Promise<Database> {
  if (!existsSync(folder) && existsSync(BLANK)) await unpackBlank(folder);
  const pglite = await start(folder);
  const db = drizzle(pglite, DRIZZLE_OPTIONS);
  const pool = asPool(pglite);
  try {
    await refuseNewerData(pool);
    await migrateTo(db, version);
  } catch (error) {
    await pglite.close();
    throw error;
  }
  return { db, pool, close: () => pglite.close() };
}

async function unpackBlank(folder: string): Promise<void> {
  const { extract } = await import('tar');
  const draft = `${folder}.draft`;
  await rm(draft, { recursive: true, force: true });
  await mkdir(draft, { recursive: true, mode: 0o700 });
  extract({ file: BLANK, cwd: draft, sync: true, strict: true, preserveOwner: false });
  await rename(draft, folder);
}

async function start(folder: string): Promise<PGlite> {
  // V8 would compile Postgres a second time, to optimise it, and keep 75 MB from doing so.
  setFlagsFromString('--no-wasm-dynamic-tiering');
  setFlagsFromString('--no-wasm-tier-up');
  await mkdir(folder, { recursive: true, mode: 0o700 });
  let fault: string | undefined;
  const pglite = await PGlite.create(folder, {
    startParams: [
      ...PGlite.defaultStartParams.filter((param) => param !== '-F'),
      ...['-c', 'wal_sync_method=fsync', '-c', 'shared_buffers=16MB'],
    ],
    onStderr(line) {
      fault ??= /(?:FATAL|PANIC):\s+(.*)/.exec(line)?.[1];
      return false;
    },
  }).catch((error) => {
    throw refused(
      `Cannot open the database in ${folder} (${fault ?? messageOf(error)}). If a newer version of Headcount ` +
        'wrote it, upgrade. Otherwise check the free disk space, or restore a backup into a new HEADCOUNT_HOME.',
    );
  });
  syncToDisk(pglite);
  return pglite;
}

interface HostFileSystem {
  NODEFS: { stream_ops: { fsync?(stream: { nfd?: number }): number } };
}

/** PGlite's files have no `fsync`, so without this a commit would not survive a power cut. */
function syncToDisk(pglite: PGlite): void {
  const { NODEFS } = pglite.Module as unknown as HostFileSystem;
  NODEFS.stream_ops.fsync = ({ nfd }) => {
    if (nfd !== undefined) fsyncSync(nfd);
    return 0;
  };
}
