import { createHash, randomUUID } from 'node:crypto';
import { constants, createReadStream, existsSync } from 'node:fs';
import { copyFile, mkdir, open, readdir, rename, rm, stat } from 'node:fs/promises';
import path from 'node:path';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { type GitOptions, git, ownerGit, streamGit } from '@/lib/workspace/git';
import { gitPathIn } from '@/lib/workspace/repository';

// Git LFS commits a small pointer in place of a file, and keeps the content in a folder, named by its SHA-256.

export interface Pointer {
  /** Git's name for the pointer itself. */
  blob: string;
  oid: string;
  size: number;
}

const POINTER_LIMIT = 1024;
const POINTER = /^version https:\/\/git-lfs\.github\.com\/spec\/v1\noid sha256:([0-9a-f]{64})\nsize (\d+)\n$/;

/** The pointers among the files that `revisions` reach. */
export async function pointersIn(dir: string, revisions: string[], env: GitOptions['env'] = {}) {
  const small = [
    `--filter=combine:object:type=blob+blob:limit=${POINTER_LIMIT}`,
    '--filter-provided-objects',
  ];
  const list = ['rev-list', '--objects', '--no-object-names', '--missing=allow-any', ...small, '--stdin'];
  const blobs = await git(dir, list, { input: `${revisions.join('\n')}\n`, env });
  return pointersAmong(dir, blobs.split('\n').filter(Boolean), env);
}

export async function pointersAmong(dir: string, blobs: string[], env: GitOptions['env'] = {}) {
  const pointers: Pointer[] = [];
  if (blobs.length === 0) return pointers;
  const sizes = await git(dir, ['cat-file', '--batch-check'], { input: `${blobs.join('\n')}\n`, env });
  const small = Array.from(sizes.matchAll(/^(\w+) blob \d{3}$/gm), ([, blob]) => `${blob}\n`).join('');
  const all = (await buffer(streamGit(dir, ['cat-file', '--batch'], small, env))).toString('latin1');
  for (let at = 0; at < all.length; ) {
    const start = all.indexOf('\n', at) + 1;
    const [blob = '', , length] = all.slice(at, start).split(' ');
    const [, oid, size] = POINTER.exec(all.slice(start, start + Number(length))) ?? [];
    if (oid) pointers.push({ blob, oid, size: Number(size) });
    at = start + Number(length) + 1;
  }
  return pointers;
}

export const sizeOf = (pointers: Pointer[]): number => pointers.reduce((sum, { size }) => sum + size, 0);

/** A folder of LFS objects, laid out as git-lfs does it. */
export class LfsObjects {
  constructor(readonly dir: string) {}

  /** Those of a repository that no agent has had. */
  static async of(repository: string): Promise<LfsObjects> {
    const { stdout: storage } = await ownerGit(repository, ['config', 'lfs.storage']);
    const commonDir = path.dirname(await gitPathIn(repository, 'config'));
    return new LfsObjects(path.resolve(commonDir, storage || 'lfs', 'objects'));
  }

  get isUsed(): boolean {
    return existsSync(this.dir);
  }

  fileOf(oid: string): string {
    return path.join(this.dir, oid.slice(0, 2), oid.slice(2, 4), oid);
  }

  has({ oid }: Pick<Pointer, 'oid'>): boolean {
    return existsSync(this.fileOf(oid));
  }

  async list(): Promise<string[]> {
    const names = this.isUsed ? await readdir(this.dir, { recursive: true }) : [];
    return names.flatMap((name) => /[0-9a-f]{64}$/.exec(name) ?? []);
  }

  /** Whether it holds the very content that the pointer names. */
  async proves({ oid, size }: Pointer): Promise<boolean> {
    if (!this.has({ oid }) || (await stat(this.fileOf(oid))).size !== size) return false;
    const hash = createHash('sha256');
    await pipeline(createReadStream(this.fileOf(oid)), hash);
    return hash.digest('hex') === oid;
  }

  /** Copies those that it lacks and `from` has. */
  async take(from: LfsObjects, pointers: Pointer[]): Promise<void> {
    for (const { oid } of pointers) {
      if (from.has({ oid }))
        await this.add(oid, (draft) => copyFile(from.fileOf(oid), draft, constants.COPYFILE_FICLONE));
    }
  }

  /** An object appears whole or not at all. */
  async add(oid: string, write: (draft: string) => Promise<void>): Promise<void> {
    if (this.has({ oid })) return;
    const draft = `${this.fileOf(oid)}.${randomUUID()}.lock`;
    await mkdir(path.dirname(draft), { recursive: true });
    try {
      await write(draft);
      const file = await open(draft);
      await file.sync().finally(() => file.close());
      await rename(draft, this.fileOf(oid));
    } finally {
      await rm(draft, { force: true });
    }
  }
}
