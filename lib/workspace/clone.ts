import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, rename } from 'node:fs/promises';
import path from 'node:path';
import { execa } from 'execa';
import { digestOf } from '@/lib/core/digest';
import { badInput, refused } from '@/lib/core/problem';
import { removeTree } from './disk';
import { inTurn } from './queue';
import { inspectRepository } from './repository';
import type { Repository } from './types';

const MINUTES = 20;

/** True for `https://…`, `ssh://…`, `file://…` and `git@host:path`; false for a folder's path. */
export const isGitUrl = (text: string): boolean =>
  /^((https?|ssh|git|file):\/\/[^\s-]|\w[\w.-]*@\w[\w.-]*:)[^\0\n]+$/.test(text);

export async function cloneProject(home: string, url: string, signal: AbortSignal): Promise<Repository> {
  if (/^(https?:\/\/[^/]*|\w+:\/\/[^/]*:[^/]*)@/.test(url)) {
    throw badInput(
      'A git URL with a name or token in it would be stored. Leave it out, and use a credential helper or SSH.',
    );
  }
  if (!isGitUrl(url))
    throw badInput(`"${url}" is not a git URL. Give one like https://host/team/project.git.`);
  const name = path
    .basename(url, '.git')
    .replace(/[^\w-]+/g, '-')
    .slice(-60);
  const dir = path.join(home, 'projects', `${name}-${digestOf(url).slice(0, 8)}`);

  /** With the owner's own settings and keys, which a private repository needs. */
  async function git(cwd: string, ...args: string[]) {
    const { failed, stderr, shortMessage } = await execa('git', ['-c', 'core.hooksPath=/dev/null', ...args], {
      cwd,
      env: {
        GIT_TERMINAL_PROMPT: '0',
        // A remote repository's submodules may not name this machine's folders.
        GIT_ALLOW_PROTOCOL: `https:http:ssh:git${url.startsWith('file:') ? ':file' : ''}`,
      },
      // With no terminal, SSH fails instead of asking a question that nobody sees.
      detached: true,
      stdin: 'ignore',
      cancelSignal: signal,
      timeout: MINUTES * 60_000,
      reject: false,
    });
    signal.throwIfAborted();
    if (failed)
      throw refused(
        `Git could not copy ${url}. Check the address and your access to it:\n${stderr || shortMessage}`,
      );
  }

  return inTurn(dir, async () => {
    if (existsSync(dir)) {
      await git(dir, 'fetch', '--quiet');
      // Merges that were approved here and never pushed are kept, even if the remote has moved on.
      const { failed: hasOwnCommits } = await execa(
        'git',
        ['merge-base', '--is-ancestor', 'HEAD', '@{upstream}'],
        { cwd: dir, reject: false },
      );
      if (!hasOwnCommits) await git(dir, 'merge', '--quiet', '--ff-only', '@{upstream}');
      await git(dir, 'submodule', '--quiet', 'update', '--init', '--recursive');
      return inspectRepository(dir);
    }
    await mkdir(path.dirname(dir), { recursive: true, mode: 0o700 });
    const draft = await mkdtemp(path.join(home, 'checks', 'clone-'));
    try {
      await git(draft, 'clone', '--quiet', '--recurse-submodules', '--', url, '.');
      await rename(draft, dir);
    } finally {
      await removeTree(draft);
    }
    return inspectRepository(dir);
  });
}
