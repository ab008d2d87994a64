import { mkdtemp, rm } from 'node:fs/promises';
import path from 'node:path';
import picomatch from 'picomatch';
import { startGit } from '@/lib/workspace/git';
import type { Store } from './store';

const ATTRIBUTE = 'linguist-generated';
const MINIFIED_LINE = 500;

const hasGeneratedName = picomatch(
  [
    '*.{lock,lockb,lockfile}',
    '{package-lock,npm-shrinkwrap,packages.lock}.json',
    '{pnpm-lock.yaml,go.sum,go.work.sum,Package.resolved,.terraform.lock.hcl}',
    '*.min.{js,mjs,css}',
    '*.{js,mjs,css}.map',
  ],
  { dot: true },
);

export const looksGenerated = (file: string, bytesPerLine: number): boolean =>
  hasGeneratedName(path.basename(file)) || (/\.([cm]?js|css)$/.test(file) && bytesPerLine > MINIFIED_LINE);

/** For each of these paths that the repository speaks of, whether it is generated. */
export type Marks = (paths: string[]) => Promise<Map<string, boolean>>;

/** Give the commit before the work, so that the work cannot fold itself away. */
export const marksAt =
  (store: Store, commit: string): Marks =>
  async (paths) => {
    const search = ['grep', '--quiet', ATTRIBUTE, commit, '--', ':(glob)**/.gitattributes'];
    if (paths.length === 0 || (await startGit(store.dir, search)).failed) return new Map();
    const scratch = await mkdtemp(path.join(store.dir, 'index-'));
    const env = { GIT_INDEX_FILE: path.join(scratch, 'index') };
    try {
      await store.git(['read-tree', commit], { env });
      const input = paths.join('\0');
      const answers = await store.git(['check-attr', '--cached', '-z', '--stdin', ATTRIBUTE], { env, input });
      return new Map(
        [...answers.matchAll(/([^\0]+)\0[^\0]+\0([^\0]*)\0/g)]
          .filter(([, , value]) => value !== 'unspecified')
          .map(([, file = '', value]) => [file, value !== 'unset' && value !== 'false']),
      );
    } finally {
      await rm(scratch, { recursive: true });
    }
  };
