import { mkdtemp } from 'node:fs/promises';
import path from 'node:path';
import { isProblem } from '@/lib/core/problem';
import { asTreeEntry, copyIn, currentExtras, fitting } from '@/lib/workspace/checkout/extras';
import { Room } from '@/lib/workspace/checkout/room';
import type { Copy } from '@/lib/workspace/copies';
import { removeTree } from '@/lib/workspace/disk';
import { inTurn } from '@/lib/workspace/queue';
import type { Store } from '@/lib/workspace/store/store';
import { fillSubmodules, noteSubmodules } from '@/lib/workspace/store/submodules';
import { tagsAt } from '@/lib/workspace/store/tags';
import { findResult, publishResult, type SetupResult, useResult } from './cache';
import { traceSetup } from './inputs';
import { runSetup, type Trust, tidy } from './run';

export interface SetupFailure {
  /** Set-up works without the agent's changes, so they broke it. The room is then still fit to mend it in. */
  isWorksFault: boolean;
  output: string;
}

interface Job {
  room: Room;
  store: Store;
  signal?: AbortSignal;
  fresh?: boolean;
}

const environmentFault = (output: string): SetupFailure => ({
  isWorksFault: false,
  output: `Mend the project's set-up command. ${output}`,
});

/** The files are read once, so that set-up's result is filed under the very ones that it saw. */
type Filling = Job & { copies: Copy[] };

/** Fills an empty room with a commit, the copied files and what set-up makes of them. Returns what went wrong, or null. */
export async function prepare(job: Job, commit: string): Promise<SetupFailure | null> {
  const copies = await currentExtras(job.store, job.room.environment).catch((error) => {
    if (!isProblem(error)) throw error;
    return { isWorksFault: false, output: error.message };
  });
  return Array.isArray(copies) ? fill({ ...job, copies }, commit) : copies;
}

async function fill(job: Filling, commit: string): Promise<SetupFailure | null> {
  const { room, store } = job;
  await room.furnish(store, commit);
  const head = await room.lastSaved();
  await noteSubmodules(room, store, head);
  // Set-up records absolute paths, so its result can move only where every checkout has the same one.
  const isShared = Boolean(room.environment.setup && room.sandbox.confinement?.namespaces);
  if (!isShared) await fillSubmodules(store, room.checkout.host, head);
  await copyIn(room, store, job.copies);
  if (!room.environment.setup) return null;

  async function install(trust: Trust): Promise<string | null> {
    const made = await (isShared ? resultFor(job, head, trust) : runSetup(room, trust, job.signal));
    if (!isShared) await tidy(room);
    if (typeof made === 'string') return made;
    if ('dir' in made) await useResult(room, made);
    return null;
  }

  const base = await store.ownersCommitBelow(head);
  if (base === head) {
    const failure = await install({ isOwners: true });
    return failure ? environmentFault(failure) : null;
  }
  const below = base ? await resultFor(job, base, { isOwners: true }) : null;
  if (typeof below === 'string') return environmentFault(below);
  const trust = { isOwners: false, below };
  const failure = await install(trust);
  if (!failure) return null;

  // The control: the same conditions, at this moment, without the agent's changes.
  const control = base ? await resultFor({ ...job, fresh: true }, base, trust) : failure;
  if (typeof control === 'string') return environmentFault(control);
  if (isShared) await useResult(room, { ...control, changed: [] });
  return { isWorksFault: true, output: `Set-up works without this change, and fails with it. ${failure}` };
}

async function resultFor(job: Filling, commit: string, trust: Trust): Promise<SetupResult | string> {
  const [own, { tags }] = await Promise.all([job.store.list(commit), tagsAt(job.store, commit)]);
  const copied = fitting(job.copies, own).map(asTreeEntry);
  // Copied files are traced like the commit's own, so a result keeps none that set-up left alone.
  const tree = [...own, ...copied];
  const contents = { tree, tags, copied: copied.map((entry) => entry.path) };
  const find = async () => (job.fresh ? null : findResult(job.room, contents, trust.isOwners));

  /** Runs set-up in a room of its own, which no agent ever enters. */
  async function make({ room: { sandbox, environment }, store, signal }: Job) {
    const room = new Room(await mkdtemp(path.join(sandbox.home, 'checks', 'setup-')), sandbox, environment);
    try {
      await room.furnish(store, commit);
      await fillSubmodules(store, room.checkout.host, commit);
      await copyIn(room, store, job.copies);
      const readTraces = await traceSetup(room, tree);
      const hosts = await runSetup(room, trust, signal);
      if (typeof hosts === 'string') return hosts;
      const traces = await readTraces();
      await tidy(room);
      return await publishResult(room, contents, traces, { isOwners: trust.isOwners, hosts });
    } finally {
      await removeTree(room.dir);
    }
  }
  // Agents hired together wait for one install.
  return (await find()) ?? inTurn(`setup ${commit}`, async () => (await find()) ?? make(job));
}
