import { mkdir, mkdtemp, readdir, realpath, stat } from 'node:fs/promises';
import path from 'node:path';
import { badInput, refused } from '@/lib/core/problem';
import { type AddressPolicy, isAnotherMachine } from './addresses';
import { ensureCheckout, findCheckout, removeCheckout } from './checkout/checkout';
import { cloneProject, updateIfCloned } from './clone';
import { deliveriesFrom } from './delivery/delivery';
import { settleAbandoned } from './delivery/landing/landing';
import { removeTree } from './disk';
import { inTurn } from './queue';
import { branchTip, commitAt } from './repository';
import { Sandbox } from './sandbox/sandbox';
import { blankStores } from './store/blank-store';
import { transplant, withhold } from './store/holdout';
import { importCommit } from './store/import';
import { instructionsFor, instructionsIn } from './store/instructions';
import { Store } from './store/store';
import { treesIn } from './store/trees';
import { straysIn } from './strays/strays';
import type { TeamFiles, Workspace } from './types';

/** Far longer than set-up and referee together take. */
const ABANDONED_AFTER_MS = 24 * 60 * 60_000;

interface Options {
  /** Headcount's data folder. */
  home: string;
  /** The addresses that set-up and allowed hosts may lead to. By default, any other machine's. */
  isReachable?: AddressPolicy;
}

export async function openWorkspace(options: Options): Promise<Workspace> {
  await mkdir(path.join(options.home, 'checks'), { recursive: true, mode: 0o700 });
  const home = await realpath(options.home);
  const [sandbox] = await Promise.all([
    Sandbox.open(home, options.isReachable ?? isAnotherMachine),
    removeAbandonedChecks(path.join(home, 'checks')),
    settleAbandoned(home),
  ]);
  const closing = new AbortController();
  const startBlank = blankStores(home);
  return {
    sandbox: sandbox.status,
    team: (teamId) => teamFiles(home, teamId, sandbox, closing.signal, startBlank),
    cloneProject: (url) => cloneProject(home, url, closing.signal),
    async withScratchWorkshop(repository, use) {
      const dir = await mkdtemp(path.join(home, 'checks', 'project-'));
      try {
        const store = new Store(path.join(dir, 'store.git'));
        await store.create();
        const commit = await branchTip(repository);
        const absent = await importCommit(store, sandbox, repository.path, commit);
        return await use({ store, sandbox, commit, absent, signal: closing.signal });
      } finally {
        await removeTree(dir);
      }
    },
    close() {
      closing.abort();
      return sandbox.close();
    },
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

function teamFiles(
  home: string,
  teamId: string,
  sandbox: Sandbox,
  closing: AbortSignal,
  startBlank: (store: Store) => Promise<string>,
): TeamFiles {
  const dir = path.join(home, 'teams', folderName(teamId));
  const store = new Store(path.join(dir, 'store.git'));
  const placeOf = (agentId: string) => ({
    dir: path.join(dir, 'agents', folderName(agentId)),
    store,
    sandbox,
  });

  return {
    importBase: (repository, ref) =>
      inTurn(store.dir, async () => {
        if (!repository) return startBlank(store);
        await store.create();
        // A commit's full name means the same however far the remote has moved.
        if (!/^[0-9a-f]{40}$/.test(ref ?? '')) await updateIfCloned(home, repository.path, closing);
        const tip = await (ref ? commitAt(repository, ref) : branchTip(repository));
        await importCommit(store, sandbox, repository.path, tip);
        return tip;
      }),
    checkout: async (agentId, origin) => ensureCheckout(placeOf(agentId), origin),
    existingCheckout: async (agentId) => findCheckout(placeOf(agentId)),
    removeCheckout: async (agentId) => removeCheckout(placeOf(agentId)),
    diff: (from, to) => store.diff(from, to),
    async mergeBase(first, second) {
      const base = await store.mergeBase(first, second);
      if (!base) throw refused(`${first} and ${second} share no history. Compare their files instead.`);
      return base;
    },
    instructions: async (commit) => (await instructionsIn(store, commit, '.'))?.text ?? null,
    instructionsFor: (commit, file) => instructionsFor(store, commit, file),
    withhold: (base, globs) => withhold(store, base, globs),
    transplant: (move) => transplant(store, move),
    withWorkshop: (use) => use({ store, sandbox }),
    trees: treesIn(store),
    strays: straysIn(store),
    ...deliveriesFrom(store, dir, home),
  };
}
