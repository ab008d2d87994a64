import { randomUUID } from 'node:crypto';
import { rename, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { execa } from 'execa';

export const isInside = (dir: string, file: string): boolean =>
  file === dir || file.startsWith(path.join(dir, '/'));

export async function writeAtomically(file: string, content: string | Buffer): Promise<void> {
  // Git passes over names that end in .lock.
  const draft = `${file}.${randomUUID()}.lock`;
  await writeFile(draft, content);
  await rename(draft, file);
}

/** Some tools leave read-only folders, as Go does with its module cache. */
export async function removeTree(dir: string): Promise<void> {
  const remove = () => rm(dir, { recursive: true, force: true, maxRetries: 2 });
  await remove().catch(() => execa('chmod', ['-R', 'u+rwX', dir], { reject: false }).then(remove));
}
