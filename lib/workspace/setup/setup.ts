import { mkdtemp } from 'node:fs/promises';
import path from 'node:path';
import { Room } from '@/lib/workspace/checkout/room';
import { removeTree } from '@/lib/workspace/disk';
import { inTurn } from '@/lib/workspace/queue';
import type { Store } from '@/lib/workspace/store/store';
import { fillSubmodules, noteSubmodules } from '@/lib/workspace/store/submodules';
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

/** Fills an empty room with a commit and what set-up makes of it. Returns what went wrong, or null. */
export async function prepare(job: Job, commit: string): Promise<SetupFailure | null> {
  const { room, store } = job;
  await room.furnish(store, commit);
  const head = await room.lastSaved();
  await noteSubmodules(room, store, head);
  // Set-up records absolute paths, so its result can move only where every checkout has the same one.
  const isShared = Boolean(room.environment.setup && room.sandbox.confinement?.namespaces);
  if (!isShared) await fillSubmodules(store, room.checkout.host, head);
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

async function resultFor(job: Job, commit: string, trust: Trust): Promise<SetupResult | string> {
  const tree = await job.store.list(commit);
  const find = async () => (job.fresh ? null : findResult(job.room, tree, trust.isOwners));

  /** Runs set-up in a room of its own, which no agent ever enters. */
  async function make({ room: { sandbox, environment }, store, signal }: Job) {
    const room = new Room(await mkdtemp(path.join(sandbox.home, 'checks', 'setup-')), sandbox, environment);
    try {
      await room.furnish(store, commit);
      await fillSubmodules(store, room.checkout.host, commit);
      const readTraces = await traceSetup(room, tree);
      const hosts = await runSetup(room, trust, signal);
      if (typeof hosts === 'string') return hosts;
      const traces = await readTraces();
      await tidy(room);
      return await publishResult(room, tree, traces, { isOwners: trust.isOwners, hosts });
    } finally {
      await removeTree(room.dir);
    }
  }
  // Agents hired together wait for one install.
  return (await find()) ?? inTurn(`setup ${commit}`, async () => (await find()) ?? make(job));
}
