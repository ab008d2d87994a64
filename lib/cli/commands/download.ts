import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import type { Command } from 'commander';
import { call } from '@/lib/cli/client';
import { print } from '@/lib/cli/output';
import { badInput } from '@/lib/core/problem';

export function addDownloadCommand(program: Command): void {
  program
    .command('download <run> [handle]')
    .description('save unmerged work, and files that are in no commit, as a .tar.gz')
    .option('--to <file>', 'a new file, in place of RUN.tar.gz in this folder')
    .action(async (runId: string, handle: string | undefined, { to }: { to?: string }) => {
      const { name, base64 } = await call('download', { runId, handle });
      const file = path.resolve(to ?? path.basename(name));
      const content = Buffer.from(base64, 'base64');
      await writeFile(file, content, { flag: 'wx', mode: 0o600 }).catch((error) => {
        const cause = error.code === 'EEXIST' ? 'exists already' : `cannot be written (${error.code})`;
        throw badInput(`${file} ${cause}. Name another file with --to.`);
      });
      print({ file, bytes: content.length }, () => file);
    });
}
