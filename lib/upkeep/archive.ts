import { randomUUID } from 'node:crypto';
import { createReadStream, createWriteStream, existsSync } from 'node:fs';
import { mkdir, mkdtemp, readFile, rename, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createGunzip, createGzip } from 'node:zlib';
import { z } from 'zod';
import { badInput, messageOf, refused } from '@/lib/core/problem';
import { SCHEMA_VERSION, SCHEMA_VERSIONS } from '@/lib/db/version';
import { removeTree } from '@/lib/workspace/disk';

// A backup is a gzipped tar of one folder: manifest.json, tables/ and files/.

const TOP = 'headcount-backup';

const versionSchema = z.object({ headcount: z.string(), schema: z.number() });
const manifestSchema = versionSchema.extend({
  madeAt: z.string(),
  /** The data folder it came from, to which some rows point. */
  home: z.string(),
  rows: z.record(z.string(), z.int()),
  /** By agent, the commit that holds what it had not yet saved. */
  saved: z.record(z.string(), z.string()),
});
export type Manifest = z.infer<typeof manifestSchema>;

export interface Stage {
  dir: string;
  manifest: string;
  tables: string;
  files: string;
}

/** Lends a private folder on the data folder's own disk, where a crash's leavings are cleared in time. */
export async function withStage<T>(home: string, use: (stage: Stage) => Promise<T>): Promise<T> {
  await mkdir(path.join(home, 'checks'), { recursive: true, mode: 0o700 });
  const dir = await mkdtemp(path.join(home, 'checks', 'backup-'));
  const inside = (name: string) => path.join(dir, TOP, name);
  try {
    return await use({
      dir,
      manifest: inside('manifest.json'),
      tables: inside('tables'),
      files: inside('files'),
    });
  } finally {
    await removeTree(dir);
  }
}

/** Keeps tar from remembering every file it has seen. */
class Forgetful<Key, Value> extends Map<Key, Value> {
  override set = () => this;
}

/** The file appears, whole and on disk, only once `fill` has filled the stage and all of it is written. */
export async function writeArchive(file: string, stage: Stage, fill: () => Promise<Manifest>): Promise<void> {
  if (existsSync(file))
    throw refused(`${file} already exists, and a backup replaces nothing. Choose another name.`);
  const draft = `${file}.${randomUUID().slice(0, 8)}.partial`;
  await writeFile(draft, '', { flag: 'wx', mode: 0o600 }).catch((error) => {
    throw badInput(
      `Cannot write ${file} (${error.code}). Choose a folder that exists and that you may write in.`,
    );
  });
  try {
    await writeFile(stage.manifest, JSON.stringify(await fill()));
    const { create } = await import('tar');
    const caches = {
      statCache: new Forgetful<string, never>(),
      readdirCache: new Forgetful<string, never>(),
    };
    const options = {
      cwd: stage.dir,
      portable: true,
      strict: true,
      preservePaths: true,
      maxReadSize: 2 ** 16,
    };
    const tar = create({ ...options, ...caches }, [TOP]);
    await pipeline(tar, createGzip({ level: 1 }), createWriteStream(draft, { flush: true }));
    await rename(draft, file);
  } finally {
    await rm(draft, { force: true });
  }
}

async function unpack(file: string, dir: string): Promise<void> {
  const { extract, ReadEntry } = await import('tar');
  // A repository's links may point anywhere, so tar's own guard is off, and nothing is written through one.
  const links: string[] = [];
  const tar = extract({
    cwd: dir,
    sync: true,
    strict: true,
    preservePaths: true,
    preserveOwner: false,
    filter(name, entry) {
      const type = entry instanceof ReadEntry ? entry.type : '';
      const isPlain = name === path.normalize(name) && name.startsWith(`${TOP}/`);
      const isLinked = links.some((link) => `${name}/`.startsWith(`${link}/`));
      if (!isPlain || isLinked || !['File', 'Directory', 'SymbolicLink'].includes(type))
        throw new Error('it holds something that no backup does');
      if (type === 'SymbolicLink') links.push(name.replace(/\/$/, ''));
      return true;
    },
  });
  let fault: unknown;
  let isWhole = false;
  tar.on('error', (error) => (fault ??= error)).on('eof', () => (isWhole = true));
  await pipeline(createReadStream(file), createGunzip(), async (chunks: AsyncIterable<Buffer>) => {
    for await (const chunk of chunks) {
      tar.write(chunk);
      if (fault) throw fault;
    }
  });
  tar.end();
  if (!isWhole) throw new Error('it ends too soon');
}

function unreadable(file: string, error: unknown): Error {
  const { code, path: about } = error as NodeJS.ErrnoException;
  if (code === 'ENOSPC')
    return refused(`The disk is too full to unpack ${file}. Free some space and try again.`);
  if (about === file || code === 'EISDIR')
    return badInput(`Cannot read ${file} (${code}). Name a file made by \`headcount backup\`.`);
  const cause = error instanceof z.ZodError || code === 'ENOENT' ? 'it has no manifest' : messageOf(error);
  return badInput(
    `${file} is damaged, or is no Headcount backup (${cause}). Nothing was changed. Use another copy.`,
  );
}

/** Unpacks the whole file, and so checks its checksum, before anything of it is believed. */
export async function readArchive(file: string, stage: Stage): Promise<Manifest> {
  let manifest: z.infer<typeof versionSchema>;
  try {
    await unpack(file, stage.dir);
    const json = JSON.parse(await readFile(stage.manifest, 'utf8'));
    manifest = versionSchema.parse(json);
    if (SCHEMA_VERSIONS.includes(manifest.schema)) return manifestSchema.parse(json);
  } catch (error) {
    throw unreadable(file, error);
  }
  const [age, cure] =
    manifest.schema > SCHEMA_VERSION
      ? ['a newer', 'Upgrade Headcount, then restore it.']
      : ['an unknown', 'Restore it with the version that made it.'];
  throw refused(
    `${file} is from ${age} version of Headcount (${manifest.headcount}). Nothing was changed. ${cure}`,
  );
}
