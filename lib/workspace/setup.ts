import { mkdtemp } from 'node:fs/promises';
import path from 'node:path';
import { runCommand } from './command';
import { blankFiles, spellings } from './credentials';
import { removeTree } from './disk';
import { excludeNewFiles } from './history';
import { inTurn } from './queue';
import { Room } from './room';
import { findResult, publishResult, type SetupResult, useResult } from './setup-cache';
import { traceSetup } from './setup-inputs';
import type { Store, TreeEntry } from './store';
import { fillSubmodules, noteSubmodules } from './submodules';

const SETUP_MINUTES = 20;

interface Options {
  signal?: AbortSignal;
  fresh?: boolean;
}

/** Fills an empty room with a commit and what set-up makes of it. Returns what went wrong, or null. */
export async function prepare(
  room: Room,
  store: Store,
  commit: string,
  options: Options,
): Promise<string | null> {
  await room.furnish(store, commit);
  const head = await room.lastSaved();
  await noteSubmodules(room, store, head);
  const { setup } = room.environment;
  // Set-up records absolute paths, so its result can move only where every checkout has the same one.
  if (setup && room.sandbox.confinement?.namespaces) {
    const tree = await store.list(head);
    const find = async () => (options.fresh ? null : findResult(room, tree));
    // Agents hired together wait for one install.
    const result =
      (await find()) ??
      (await inTurn(
        `setup ${head}`,
        async () => (await find()) ?? makeResult(room, store, head, tree, options),
      ));
    if (typeof result === 'string') return result;
    await useResult(room, result);
    return null;
  }
  await fillSubmodules(store, room.checkout.host, head);
  if (!setup) return null;
  const failure = await runSetup(room, options);
  if (!failure) await tidy(room);
  return failure;
}

/** Runs set-up in a room of its own, which no agent ever enters. */
async function makeResult(
  { sandbox, environment }: Room,
  store: Store,
  commit: string,
  tree: TreeEntry[],
  options: Options,
): Promise<SetupResult | string> {
  const room = new Room(await mkdtemp(path.join(sandbox.home, 'checks', 'setup-')), sandbox, environment);
  try {
    await room.furnish(store, commit);
    await fillSubmodules(store, room.checkout.host, commit);
    const readTraces = await traceSetup(room, tree);
    const failure = await runSetup(room, options);
    if (failure) return failure;
    const traces = await readTraces();
    await tidy(room);
    // An agent's commit can steer set-up, so its result serves that very tree and no other.
    return await publishResult(
      room,
      tree,
      store.isMarked(commit, 'base') ? traces : { ...traces, inputs: null },
    );
  } finally {
    await removeTree(room.dir);
  }
}

async function runSetup(room: Room, { signal }: Options): Promise<string | null> {
  const command = room.environment.setup ?? '';
  const { result } = await runCommand(room, command, {
    timeoutMs: SETUP_MINUTES * 60_000,
    signal,
    isSetup: true,
  });
  signal?.throwIfAborted();
  if (result.exitCode === 0) return null;
  const stopped = result.timedOut ? `took over ${SETUP_MINUTES} minutes` : 'was stopped';
  const ending = result.exitCode === null ? stopped : `ended with status ${result.exitCode}`;
  return `Set-up ${ending}. Mend the project's set-up command. It printed:\n${result.output}`;
}

async function tidy(room: Room): Promise<void> {
  await blankFiles(room.dir, spellings(room.environment));
  await excludeNewFiles(room);
}
