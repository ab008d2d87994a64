import { existsSync } from 'node:fs';
import { realpath, stat } from 'node:fs/promises';
import { join, relative } from 'node:path';
import { badInput, refused } from '@/lib/core/problem';
import { ownerGit, ownerSettings, startGit } from './git';
import type { Repository } from './types';

/** Reads where the owner's repository stands, and writes nothing. */
export async function inspectRepository(dir: string): Promise<Repository> {
  const { repository: path, folder } = await siteAt(dir);
  const [commit, branch] = await Promise.all([
    ownerGit(path, ['rev-parse', '--verify', 'HEAD^{commit}']),
    ownerGit(path, ['symbolic-ref', 'HEAD']),
  ]);
  if (commit.failed) {
    throw badInput(`${path} has no commits. Make the first with \`git add -A && git commit\`.`);
  }
  if (branch.failed) {
    throw badInput(
      `${path} has a detached HEAD, so there is no branch to merge into. Choose one with \`git switch <branch>\`.`,
    );
  }
  return {
    path,
    ...(folder && { folder }),
    branch: branch.stdout.replace('refs/heads/', ''),
    commit: commit.stdout,
  };
}

/** The top of the repository that a folder lies in, and the way down to it. */
export async function siteAt(dir: string): Promise<{ repository: string; folder: string | null }> {
  const repository = await topFolder(dir);
  return { repository, folder: relative(repository, await realpath(dir)) || null };
}

/** A folder that no commit holds would be empty in every checkout. */
export async function requireCommitted(repository: Repository): Promise<Repository> {
  const { path, folder, commit, branch } = repository;
  if (folder && (await ownerGit(path, ['cat-file', '-t', `${commit}:${folder}`])).stdout !== 'tree')
    throw badInput(`${folder} has no committed files on ${branch}. Commit some, or choose ${path} itself.`);
  return repository;
}

export function requirePresent(top: string): void {
  if (existsSync(join(top, '.git'))) return;
  throw badInput(
    `The repository at ${top} is missing. Put it back or, if it has moved, say where: ` +
      'on the Projects page, with `headcount project add FOLDER` or, for a saved project, `headcount project edit NAME --path FOLDER`.',
  );
}

/** Null where there is no repository. */
export async function firstCommitOf(top: string): Promise<string | null> {
  const { stdout } = await ownerGit(top, ['rev-list', '--first-parent', '--max-parents=0', 'HEAD', '--']);
  return stdout || null;
}

export async function holdsAny(top: string, commits: string[]): Promise<boolean> {
  if (!existsSync(join(top, '.git'))) return false;
  // With --missing, a partial clone does not ask its remote.
  const list = ['rev-list', '--no-walk', '--ignore-missing', '--missing=allow-any', '--stdin'];
  return Boolean((await startGit(top, list, { input: commits.join('\n'), env: ownerSettings() })).stdout);
}

/** The full path of a file in the repository's git folder. */
export async function gitPathIn(repository: string, name: string): Promise<string> {
  const { stdout, stderr, failed } = await ownerGit(repository, [
    'rev-parse',
    '--path-format=absolute',
    '--git-path',
    name,
  ]);
  if (failed) throw refused(`Git cannot open ${repository}: ${stderr}`);
  return stdout;
}

export async function branchTip({ path, branch }: Pick<Repository, 'path' | 'branch'>): Promise<string> {
  requirePresent(path);
  const { stdout, failed } = await ownerGit(path, ['show-ref', '--verify', '--hash', `refs/heads/${branch}`]);
  if (failed) throw badInput(`There is no longer a branch ${branch} in ${path}. Restore it and try again.`);
  return stdout;
}

export async function commitAt({ path }: Pick<Repository, 'path'>, ref: string): Promise<string> {
  requirePresent(path);
  const name = `${ref.replaceAll('\0', ' ')}^{commit}`;
  const { stdout, failed } = await ownerGit(path, ['rev-parse', '--verify', '--end-of-options', name]);
  if (failed || !/^[0-9a-f]+$/.test(stdout))
    throw badInput(`${path} has no branch, tag or commit "${ref}". Choose one that it has.`);
  return stdout;
}

/** A local branch is merged into as well as started from. Any other ref only says where to start. */
export async function startingAt(repository: Repository, ref: string) {
  const branch = ref.replace(/^refs\/heads\//, '');
  const tip = ref.includes('\0') ? null : await branchTip({ ...repository, branch }).catch(() => null);
  if (tip) return { repository: { ...repository, branch, commit: tip }, baseRef: null };
  await commitAt(repository, ref);
  return { repository, baseRef: ref };
}

async function topFolder(dir: string): Promise<string> {
  const entry = await stat(dir).catch(() => null);
  if (!entry?.isDirectory()) {
    throw badInput(
      `${dir} ${entry ? 'is not a folder' : 'does not exist'}. Give the path of a git repository's folder.`,
    );
  }
  const { stdout, stderr, failed, code } = await ownerGit(dir, [
    'rev-parse',
    '--is-bare-repository',
    '--show-object-format',
    '--show-toplevel',
  ]);
  if (code === 'ENOENT') throw badInput('Git is not installed. Install git 2.38 or newer.');
  if (stderr.includes('not a git repository')) {
    throw badInput(`${dir} is not a git repository. Choose one, or run \`git init\` there and commit.`);
  }
  const [bare, hash, ...top] = stdout.split('\n');
  if (bare === 'true') {
    throw badInput(`${dir} is a bare repository. Make a working copy with \`git clone\` and choose that.`);
  }
  if (failed) throw badInput(`Git cannot open ${dir}: ${stderr}`);
  if (hash !== 'sha1') throw badInput(`${dir} uses ${hash} object names. Choose a SHA-1 repository.`);
  return realpath(top.join('\n'));
}
