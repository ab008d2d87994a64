import { appendFile } from 'node:fs/promises';
import { runCommand } from '@/lib/workspace/checkout/command';
import { type Room, rulesFor } from '@/lib/workspace/checkout/room';
import { runScript } from '@/lib/workspace/checkout/run-script';
import { LIST_NEW, SHARE_EXCLUDES } from '@/lib/workspace/checkout/scripts';
import { isAllowedHost } from '@/lib/workspace/environment';
import { splitAtNul } from '@/lib/workspace/git';
import { copyResult, type SetupResult } from './cache';
import { blankFiles, spellings } from './credentials';

const SETUP_MINUTES = 20;

/**
 * What set-up is trusted with. On the owner's commit it has the credentials and any host. An agent's
 * commit can steer it, so there it has no credentials: it starts from what set-up made of the owner's
 * commit below, private packages included, and reaches only the hosts that were reached then.
 */
export type Trust = { isOwners: true } | { isOwners: false; below: SetupResult | null };

/** Runs set-up in a newly furnished room. Returns the hosts that it visited, or what went wrong. */
export async function runSetup(room: Room, trust: Trust, signal?: AbortSignal): Promise<string[] | string> {
  const { setup, credentials = {}, allowedHosts = [] } = room.environment;
  const names = Object.keys(credentials);
  const isWithheld = !trust.isOwners && names.length > 0;
  if (isWithheld && trust.below) await copyResult(room, trust.below);

  const visited = new Set<string>();
  const { result } = await runCommand(room, setup ?? '', {
    timeoutMs: SETUP_MINUTES * 60_000,
    signal,
    setup: {
      // Empty rather than unset, since some package managers stop at a variable that is not there.
      credentials: isWithheld ? Object.fromEntries(names.map((name) => [name, ''])) : credentials,
      mayVisit(host) {
        visited.add(host);
        return trust.isOwners || trust.below?.hosts.includes(host) || isAllowedHost(allowedHosts, host);
      },
    },
  });
  signal?.throwIfAborted();
  if (result.exitCode === 0) return [...visited];
  const stopped = result.timedOut ? `took over ${SETUP_MINUTES} minutes` : 'was stopped';
  const ending = result.exitCode === null ? stopped : `ended with status ${result.exitCode}`;
  return `Set-up${isWithheld ? ', which has no credentials on an agent’s commit,' : ''} ${ending}. It printed:\n${result.output}`;
}

/** Leaves no credential in the room, and keeps what set-up made out of commits. */
export async function tidy(room: Room): Promise<void> {
  await blankFiles(room.dir, spellings(room.environment));
  await excludeNewFiles(room);
}

/** Keeps whatever is new in the checkout at this moment out of every later commit. */
async function excludeNewFiles(room: Room): Promise<void> {
  const names = splitAtNul(await runScript(room, LIST_NEW, 'list what set-up made'));
  await appendFile(room.excludes.host, rulesFor(names));
  await runScript(room, SHARE_EXCLUDES, 'ignore what set-up made');
}
