import { mkdir, readdir, realpath, stat } from 'node:fs/promises';
import path from 'node:path';
import { badInput, refused } from '@/lib/core/problem';
import { clip, storable } from '@/lib/core/text';
import { check, refereeDigest } from './check';
import { ensureCheckout, findCheckout } from './checkout';
import { removeTree } from './disk';
import { transplant, withhold } from './holdout';
import { merge } from './merge';
import { OUTPUT_LIMIT } from './output';
import { inTurn } from './queue';
import { branchTip } from './repository';
import { Sandbox } from './sandbox';
import { commitName, Store } from './store';
import type { TeamFiles, Workspace } from './types';

/** Longer than set-up and referee together may take. */
const ABANDONED_AFTER_MS = 2 * 60 * 60_000;

/** `home` is Headcount's data folder. */
export async function openWorkspace(options: { home: string }): Promise<Workspace> {
  await mkdir(path.join(options.home, 'checks'), { recursive: true, mode: 0o700 });
  const home = await realpath(options.home);
  const [sandbox] = await Promise.all([Sandbox.open(home), removeAbandonedChecks(path.join(home, 'checks'))]);
  return {
    sandbox: sandbox.status,
    team: (teamId) => teamFiles(home, teamId, sandbox),
    close: () => sandbox.close(),
  };
}

async function removeAbandonedChecks(dir: string): Promise<void> {
  for (const name of await readdir(dir)) {
    const entry = await stat(path.join(dir, name)).catch(() => null);
    if (entry && Date.now() - entry.mtimeMs > ABANDONED_AFTER_MS) await removeTree(path.join(dir, name));
  }
}

function folderName(id: string): string {
  if (!/^\w[\w.-]*$/.test(id)) throw badInput(`"${id}" is not an id. Use letters, digits, "-" and "_".`);
  return id;
}

function teamFiles(home: string, teamId: string, sandbox: Sandbox): TeamFiles {
  const dir = path.join(home, 'teams', folderName(teamId));
  const store = new Store(path.join(dir, 'store.git'));
  const placeOf = (agentId: string) => ({
    dir: path.join(dir, 'agents', folderName(agentId)),
    store,
    sandbox,
  });

  return {
    importBase: (repository) =>
      inTurn(store.dir, async () => {
        await store.create();
        if (!repository) return store.commit(await store.git(['mktree'], { input: '' }), [], 'Start');
        const tip = await branchTip(repository);
        await sandbox.hide(repository.path);
        return store.fetch(repository.path, tip);
      }),
    checkout: async (agentId, origin) => ensureCheckout(placeOf(agentId), origin),
    existingCheckout: async (agentId) => findCheckout(placeOf(agentId)),
    diff: (from, to) => store.diff(from, to),
    async mergeBase(first, second) {
      const base = await store.mergeBase(first, second);
      if (!base) throw refused(`${first} and ${second} share no history. Compare their files instead.`);
      return base;
    },
    instructions: (commit) => instructions(store, commit),
    refereeDigest: (referee, base) => refereeDigest(store, referee, base),
    withhold: (base, globs) => withhold(store, base, globs),
    transplant: (move) => transplant(store, move),
    check: (job) => check(store, sandbox, path.join(home, 'checks'), job),
    merge: (target, commit, message) => merge(store, target, commit, message),
  };
}

async function instructions(store: Store, commit: string): Promise<string | null> {
  for (const name of ['AGENTS.md', 'CLAUDE.md']) {
    // One is often a link to the other.
    const input = `${commitName(commit)}:${name}\n`;
    const answer = await store.git(['cat-file', '--batch', '--follow-symlinks'], { input });
    const [, content] = /^\w+ blob \d+\n(.*)$/s.exec(answer) ?? [];
    if (content) return clip(storable(content), OUTPUT_LIMIT);
  }
  return null;
}
