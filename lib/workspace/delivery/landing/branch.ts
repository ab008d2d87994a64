import { existsSync } from 'node:fs';
import { appendFile, readFile, rename, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { refused } from '@/lib/core/problem';
import { ask } from '@/lib/workspace/delivery/owners-git';
import { IDENTITY, ownerGit } from '@/lib/workspace/git';
import type { Desk } from './desk';

// A branch is moved as git moves one, but by hand: a killed `git update-ref` leaves empty locks, which
// nobody could tell from the owner's. Only git can write a reftable, so there it does.

const REASON = 'merge by Headcount';

const hasReftable = ({ journal }: Desk) => existsSync(path.join(journal.commonDir, 'reftable'));
const draftOn = (desk: Desk) => path.join(desk.dir, 'branch');

/** From here on, no git of the owner's can move the branch, or check out another in its place. */
export async function holdBranch(desk: Desk): Promise<void> {
  const { commonDir, workTree, ref, tip, result } = desk.journal;
  if (workTree) await desk.lock(desk.indexLock);
  if (!hasReftable(desk)) await desk.lock(desk.refLock);
  const now = await ask(workTree?.dir ?? commonDir, [
    'rev-parse',
    ref,
    '--symbolic-full-name',
    workTree ? 'HEAD' : ref,
  ]);
  if (now !== `${tip}\n${ref}`) throw refused(`${ref} changed just as the merge began. Try again.`);
  await writeFile(draftOn(desk), `${result}\n`, { flush: true });
}

/** The one step before which a merge is absent, and after which it is made. */
export async function moveBranch(desk: Desk): Promise<void> {
  const { commonDir, workTree, ref, tip, result } = desk.journal;
  if (hasReftable(desk))
    await ask(workTree?.dir ?? commonDir, ['update-ref', '-m', REASON, ref, result, tip]);
  else await rename(draftOn(desk), path.join(commonDir, ref));
}

export async function hasMoved(desk: Desk): Promise<boolean> {
  const { commonDir, ref, result } = desk.journal;
  if (!hasReftable(desk)) return !existsSync(draftOn(desk));
  return !(await ownerGit(commonDir, ['merge-base', '--is-ancestor', result, ref])).failed;
}

/** Leaves the reflogs and ORIG_HEAD as a merge does, since those are how people take one back. */
export async function logMove(desk: Desk): Promise<void> {
  const { commonDir, workTree, ref, tip, result } = desk.journal;
  if (hasReftable(desk) || !(await desk.holds(desk.refLock))) return;
  const who = `${IDENTITY.GIT_COMMITTER_NAME} <${IDENTITY.GIT_COMMITTER_EMAIL}>`;
  const line = `${tip} ${result} ${who} ${Math.floor(Date.now() / 1000)} +0000\t${REASON}\n`;
  const logs = [path.join(commonDir, 'logs', ref), workTree && path.join(workTree.gitDir, 'logs', 'HEAD')];
  for (const log of logs) {
    if (!log || !existsSync(log)) continue;
    const last = (await readFile(log, 'latin1')).trimEnd().split('\n').at(-1);
    if (!last?.startsWith(`${tip} ${result}`)) await appendFile(log, line);
  }
  if (!workTree) return;
  const draft = path.join(desk.dir, 'ORIG_HEAD');
  await writeFile(draft, `${tip}\n`);
  await rename(draft, path.join(workTree.gitDir, 'ORIG_HEAD'));
}
