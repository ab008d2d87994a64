import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, rename } from 'node:fs/promises';
import path from 'node:path';
import { execa } from 'execa';
import { digestOf } from '@/lib/core/digest';
import { badInput, refused } from '@/lib/core/problem';
import { removeTree } from './disk';
import { git, ownerGit } from './git';
import { isGitUrl } from './git-url';
import { inTurn } from './queue';
import { inspectRepository } from './repository';
import type { Repository } from './types';

const MINUTES = 20;

const clonesIn = (home: string) => path.join(home, 'projects');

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
  const dir = path.join(clonesIn(home), `${name}-${digestOf(url).slice(0, 8)}`);
  const reach = reaching(url, signal);

  return inTurn(dir, async () => {
    if (existsSync(dir)) return update(dir, reach);
    await mkdir(path.dirname(dir), { recursive: true, mode: 0o700 });
    const draft = await mkdtemp(path.join(home, 'checks', 'clone-'));
    try {
      await reach(draft, 'clone', '--quiet', '--origin=origin', '--recurse-submodules', '--', url, '.');
      await rename(draft, dir);
    } finally {
      await removeTree(draft);
    }
    return followBranches(dir);
  });
}

/** The owner's own repositories are theirs to pull. */
export async function updateIfCloned(home: string, dir: string, signal: AbortSignal): Promise<void> {
  if (path.dirname(dir) !== clonesIn(home)) return;
  const url = await git(dir, ['config', 'remote.origin.url']);
  await inTurn(dir, () => update(dir, reaching(url, signal)));
}

async function update(dir: string, reach: ReturnType<typeof reaching>): Promise<Repository> {
  await reach(dir, 'fetch', '--quiet');
  const repository = await followBranches(dir);
  await reach(dir, 'submodule', '--quiet', 'update', '--init', '--recursive');
  return repository;
}

/** Gives each remote branch a local one, to start from and merge into. Commits not yet pushed are kept. */
async function followBranches(dir: string): Promise<Repository> {
  const { branch } = await inspectRepository(dir);
  const remote = 'refs/remotes/origin';
  // Git refuses to move a branch that has commits of its own, and moves the rest.
  await ownerGit(dir, [
    'fetch',
    '--quiet',
    '.',
    `${remote}/*:refs/heads/*`,
    `^${remote}/HEAD`,
    `^${remote}/${branch}`,
  ]);
  const merge = await ownerGit(dir, [
    'merge',
    '--quiet',
    '--ff',
    '--no-edit',
    '--no-gpg-sign',
    '@{upstream}',
  ]);
  if (merge.failed) {
    await ownerGit(dir, ['merge', '--abort']);
    throw refused(
      `${branch} in ${dir} cannot take in its remote's new commits. Run \`git pull\` there, and settle it:\n${merge.stderr || merge.stdout}`,
    );
  }
  return inspectRepository(dir);
}

/** Git with the owner's own settings and keys, which a private repository needs. */
const reaching =
  (url: string, signal: AbortSignal) =>
  async (cwd: string, ...args: string[]): Promise<void> => {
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
  };
