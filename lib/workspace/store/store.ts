import { existsSync, readFileSync } from 'node:fs';
import { appendFile, mkdir, mkdtemp, readFile, rename, rm } from 'node:fs/promises';
import path from 'node:path';
import type { Readable } from 'node:stream';
import { badInput, notFound, refused } from '@/lib/core/problem';
import { storable } from '@/lib/core/text';
import { writeAtomically } from '@/lib/workspace/disk';
import {
  type GitOptions,
  git,
  ownerSettings,
  packFrom,
  splitAtNul,
  startGit,
  streamGit,
} from '@/lib/workspace/git';
import { LfsObjects } from '@/lib/workspace/lfs/objects';
import { fillLfs, importLfs, lfsSettings, noteLfs } from '@/lib/workspace/lfs/store';
import type { Diff } from '@/lib/workspace/types';
import { DIFF_FORMAT, readDiff } from './diff';
import { marksAt } from './generated';
import { AS_DELIVERED, descendsFrom } from './lineage';
import { copyPartial, fetchPartial, isPartial, packPartial, promisorOf } from './partial';
import { copyTags } from './tags';
import { parseTree, type TreeEntry } from './tree-entry';

/** Says that a commit came from the owner, and from no agent. */
type Mark = 'base' | 'submodule';

const FETCH = ['fetch', '--quiet', '--no-tags', '--no-write-fetch-head', '--update-shallow'];
const EPOCH = { GIT_AUTHOR_DATE: '2000-01-01T00:00:00Z', GIT_COMMITTER_DATE: '2000-01-01T00:00:00Z' };
// Formats are spelled out, because newer versions of git change their defaults.
const INIT = ['init', '--quiet', '--template=', '--initial-branch=work', '--object-format=sha1'];
const LOOSE_REFS = { GIT_DEFAULT_REF_FORMAT: 'files' };

/** Commit names reach git as arguments, so nothing else may pass for one. */
export function commitName(commit: string): string {
  if (!/^[0-9a-f]{7,40}$/.test(commit)) throw badInput(`"${commit}" is not a commit. Give its hash.`);
  return commit;
}

/** A team's bare repository. Only Headcount writes it, and nothing is ever pruned from it. */
export class Store {
  readonly lfs: LfsObjects;

  constructor(readonly dir: string) {
    this.lfs = new LfsObjects(path.join(dir, 'lfs', 'objects'));
  }

  git(args: string[], options: GitOptions = {}): Promise<string> {
    return git(this.dir, args, { ...options, env: { GIT_DIR: this.dir, ...options.env } });
  }

  async create(): Promise<void> {
    if (existsSync(this.dir)) return;
    const version = await git('/', ['version']);
    if (version.localeCompare('git version 2.38', 'en', { numeric: true }) < 0) {
      throw refused(`Headcount needs git 2.38 or newer and found ${version}. Upgrade git.`);
    }
    await mkdir(path.dirname(this.dir), { recursive: true, mode: 0o700 });
    const draft = await mkdtemp(`${this.dir}-`);
    await git(draft, [...INIT, '--bare'], { env: LOOSE_REFS });
    await appendFile(path.join(draft, 'config'), '[core]\n\tfsync = committed\n');
    await rename(draft, this.dir).catch(async (error) => {
      await rm(draft, { recursive: true });
      if (!existsSync(this.dir)) throw error;
    });
  }

  async fetch(repository: string, commit: string, mark: Mark = 'base'): Promise<string> {
    if (this.isMarked(commit, mark)) return commit;
    const promisor = await promisorOf(repository);
    if (promisor) await fetchPartial(this, repository, promisor, commitName(commit));
    else await this.fetchWhole(repository, commit);
    const hasLfs = await importLfs(this, repository, commit);
    if (mark === 'base') await noteLfs(this, hasLfs);
    return this.keep(commit, mark);
  }

  private async fetchWhole(repository: string, commit: string): Promise<void> {
    const args = [...FETCH, '--no-recurse-submodules', '--', repository, commitName(commit)];
    const { failed, stderr } = await startGit(this.dir, args, { env: ownerSettings() });
    if (failed) throw refused(`Git could not copy ${repository}. Mend it and try again:\n${stderr}`);
  }

  noteOrigin(url: string): Promise<void> {
    return writeAtomically(path.join(this.dir, 'origin'), url && `[remote "origin"]\n\turl = ${url}\n`);
  }

  /** A checkout's git settings. They name the owner's remote, which linters and build tools ask for. */
  async originSettings(): Promise<string> {
    const origin = await readFile(path.join(this.dir, 'origin'), 'utf8').catch(() => '');
    return origin + (isPartial(this) ? '[remote "origin"]\n\tpromisor = true\n' : '') + lfsSettings(this);
  }

  /** A pack of what `commits` reach and `known` do not. */
  async pack(commits: string[], known: string[]): Promise<Readable> {
    return isPartial(this) ? packPartial(this, commits, known) : packFrom(this.dir, commits, known);
  }

  /** Makes `dir` a repository at `commit` that holds only what the commit reaches, tags too. Writes no files. */
  async copyTo(dir: string, commit: string): Promise<string> {
    const [head] = await Promise.all([this.resolve(commit), git(dir, INIT, { env: LOOSE_REFS })]);
    if (isPartial(this)) await copyPartial(this, head, dir);
    else await git(dir, [...FETCH, '--keep', '--update-head-ok', this.dir, `${head}:refs/heads/work`]);
    await copyTags(this, head, dir);
    return head;
  }

  /** The same, with the commit's files. */
  async checkOut(dir: string, commit: string): Promise<string> {
    const head = await this.copyTo(dir, commit);
    await git(dir, ['read-tree', '-u', '--reset', 'HEAD']);
    await fillLfs(this, dir);
    return head;
  }

  /** Takes in a pack from a sandbox, refusing malformed objects and missing links. */
  async receive(pack: Readable): Promise<string | null> {
    const { failed, stderr } = await startGit(this.dir, ['unpack-objects', '-q', '--strict'], {
      input: pack,
    });
    return failed ? stderr : null;
  }

  /** Written by hand, to spare `save` a process. */
  async keep(commit: string, mark: Mark | '' = ''): Promise<string> {
    await writeAtomically(this.tagFile(commit, mark), `${commit}\n`);
    return commit;
  }

  isMarked(commit: string, mark: Mark): boolean {
    return existsSync(this.tagFile(commit, mark));
  }

  /** The commit itself if it is the owner's, or else the newest of theirs that it contains. */
  async ownersCommitBelow(commit: string): Promise<string | null> {
    if (this.isMarked(commit, 'base')) return commit;
    const newest = ['--sort=-committerdate', '--count=1', '--format=%(objectname)'];
    return (await this.git(['for-each-ref', `--merged=${commit}`, ...newest, 'refs/tags/base*'])) || null;
  }

  /** Nearly every commit that is asked for has a tag, and reading that spares a process. */
  private isKept(commit: string): boolean {
    return (['', 'base'] as const)
      .map((mark) => this.tagFile(commitName(commit), mark))
      .some((file) => existsSync(file) && readFileSync(file, 'utf8') === `${commit}\n`);
  }

  private tagFile(commit: string, mark: string): string {
    return path.join(this.dir, 'refs', 'tags', mark + commit.slice(0, 20));
  }

  /** The commit's full name. */
  async resolve(commit: string): Promise<string> {
    if (this.isKept(commit)) return commit;
    const name = `${commitName(commit)}^{commit}`;
    const { failed, stdout } = await startGit(this.dir, ['rev-parse', '--verify', name]);
    if (failed) throw notFound(`This team has no commit ${commit}. Use one that was saved or imported.`);
    return stdout;
  }

  async require(...commits: string[]): Promise<void> {
    await Promise.all(commits.map((commit) => this.resolve(commit)));
  }

  async commit(tree: string, parents: string[], message: string): Promise<string> {
    const args = ['commit-tree', tree, ...parents.flatMap((parent) => ['-p', parent])];
    // A fixed date makes a first commit the same each time it is asked for.
    const env = parents.length === 0 ? EPOCH : {};
    return this.keep(await this.git(args, { input: `${storable(message)}\n`, env }));
  }

  async list(commit: string): Promise<TreeEntry[]> {
    return parseTree(await this.git(['-c', 'core.quotePath=true', 'ls-tree', '-r', commitName(commit)]));
  }

  /** The tree with these entries put in. An entry displaces any file or folder in its way. */
  async editTree(tree: string, entries: TreeEntry[]): Promise<string> {
    const scratch = await mkdtemp(path.join(this.dir, 'index-'));
    const env = { GIT_INDEX_FILE: path.join(scratch, 'index') };
    const input = entries.map((entry) => `${entry.mode} ${entry.object}\t${entry.quotedPath}\n`).join('');
    try {
      await this.git(['read-tree', tree], { env });
      await this.git(['update-index', '--index-info'], { env, input });
      return await this.git(['write-tree'], { env });
    } finally {
      await rm(scratch, { recursive: true });
    }
  }

  async diff(from: string, to: string): Promise<Diff> {
    await this.require(from, to);
    return readDiff(streamGit(this.dir, ['diff-tree', '-r', ...DIFF_FORMAT, from, to]), marksAt(this, from));
  }

  /** Null when the two share no history. */
  async mergeBase(first: string, second: string): Promise<string | null> {
    const [one, other] = await Promise.all([this.resolve(first), this.resolve(second)]);
    if (one === other) return one;
    return (await startGit(this.dir, ['merge-base', first, second], { env: AS_DELIVERED })).stdout || null;
  }

  async mergeTrees(ours: string, theirs: string): Promise<{ tree: string; conflicts: string[] }> {
    const args = ['merge-tree', '--write-tree', '--name-only', '--no-messages', '-z', ours, theirs];
    const { stdout, stderr, exitCode } = await startGit(this.dir, args, { env: AS_DELIVERED });
    const [tree, ...conflicts] = splitAtNul(stdout);
    if (!tree || (exitCode !== 0 && conflicts.length === 0)) throw refused(`Git could not merge: ${stderr}`);
    return { tree, conflicts };
  }

  /** The commit that holds both, by fast-forward where possible; or the files that conflict. */
  async merge(ours: string, theirs: string, message: string): Promise<string | { conflicts: string[] }> {
    const base = await this.mergeBase(ours, theirs);
    if (base?.startsWith(theirs)) return ours;
    if (base === ours && (await descendsFrom(this, theirs, ours))) return this.resolve(theirs);
    const { tree, conflicts } = await this.mergeTrees(ours, theirs);
    return conflicts.length > 0 ? { conflicts } : this.commit(tree, [ours, theirs], message);
  }
}
