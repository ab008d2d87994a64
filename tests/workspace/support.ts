import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { asReferee } from '@/lib/verify/referee';
import type { Referee } from '@/lib/verify/types';
import { verifierFor } from '@/lib/verify/verifier';
import type { AddressPolicy } from '@/lib/workspace/addresses';
import { inspectRepository } from '@/lib/workspace/repository';
import type { Checkout, Environment } from '@/lib/workspace/types';
import { openWorkspace } from '@/lib/workspace/workspace';
import { removedAfterwards, tempDir } from '../support/folder';
import { git, makeRepository, writeFiles } from '../support/repository';

export const never = new AbortController().signal;

export const tempRepository = (...args: Parameters<typeof makeRepository>) =>
  removedAfterwards(makeRepository(...args));

/** Its `.bin` files are in Git LFS. */
export function lfsRepository(files: Record<string, string>) {
  const dir = tempRepository({ '.gitattributes': '*.bin filter=lfs diff=lfs merge=lfs -text\n' });
  git(dir, 'lfs', 'install', '--local');
  writeFiles(dir, files);
  git(dir, 'add', '--all');
  git(dir, 'commit', '--message', 'Add the files');
  return dir;
}

export const run = (checkout: Checkout, command: string) =>
  checkout.run(command, { timeoutMs: 30_000, signal: never });

/** Runs a command that must succeed, and returns what it printed. */
export async function sh(checkout: Checkout, command: string) {
  const { exitCode, output } = await run(checkout, command);
  if (exitCode !== 0) throw new Error(`${command} ended with ${exitCode}: ${output}`);
  return output.trim();
}

/** A team on a repository, with one agent's checkout. */
export async function startTeam(
  files: Record<string, string> = { 'a.txt': 'one\n' },
  {
    repository = tempRepository(files),
    home = tempDir(),
    environment = { setup: null } as Environment,
    isReachable = undefined as AddressPolicy | undefined,
  } = {},
) {
  const workspace = await openWorkspace({ home, isReachable });
  onTestFinished(() => workspace.close());
  const team = workspace.team('team');
  const target = await inspectRepository(repository);
  const base = await team.importBase(target);
  const hire = (id: string, commit = base) => team.checkout(id, { commit, environment });
  const verifier = verifierFor(team, environment, never);
  /** With no commit, the baseline. */
  async function check(given: string | Referee, commit?: string) {
    const referee = typeof given === 'string' ? asReferee(given) : given;
    const before = await verifier.baseline(referee, base);
    return commit ? verifier.check(referee, { base, before, commit }) : before;
  }
  const checkout = await hire('lead');
  /** Has the lead run a command, and returns the commit that holds its work. */
  const work = (command: string) => sh(checkout, command).then(() => checkout.save('Work'));
  return { home, repository, workspace, team, target, base, hire, verifier, check, work, checkout };
}

/** Each way in which a checkout can lie over other files, with what bubblewrap must refuse to bring it about. */
export const LAYERINGS = [
  ['bubblewrap’s overlays', null],
  ['overlays mounted before an older bubblewrap', '*--overlay*'],
  ['copies', '*--overlay*|*/trial*'],
] as const;

export const onlyLoopback: AddressPolicy = (address) => ['127.0.0.1', '::1'].includes(address);

export function setVariable(name: string, value: string) {
  vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
}

/** Stands in for another machine's bubblewrap: one that fails when its arguments match the glob. */
export function bubblewrapThatRefuses(glob: string) {
  const dir = tempDir();
  const real = execFileSync('sh', ['-c', 'command -v bwrap'], { encoding: 'utf8' }).trim();
  const script = `#!/bin/sh\ncase "$*" in ${glob}) echo 'bwrap: not on this machine' >&2; exit 1;; esac\nexec ${real} "$@"\n`;
  writeFileSync(path.join(dir, 'bwrap'), script, { mode: 0o755 });
  setVariable('PATH', `${dir}:${process.env.PATH}`);
}
