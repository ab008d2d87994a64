import { text } from 'node:stream/consumers';
import { refused } from '@/lib/core/problem';
import { PLAIN_GIT } from '@/lib/workspace/git';
import type { Mount } from '@/lib/workspace/sandbox/confinement';
import type { Running } from '@/lib/workspace/sandbox/process';
import type { Room } from './room';

const SCRIPT_TIMEOUT_MS = 5 * 60_000;

/** Starts one of Headcount's scripts on a checkout. */
export function startScript(
  room: Room,
  script: string,
  args: string[],
  { writable = true, mounts = [] as Mount[], timeoutMs = SCRIPT_TIMEOUT_MS, checkout = room.checkout } = {},
): Running {
  return room.sandbox.start({
    argv: ['bash', '--norc', '-c', script, 'headcount', ...args],
    mounts: [{ ...checkout, writable }, room.excludes, ...mounts],
    env: { ...PLAIN_GIT, EXCLUDES: room.sandbox.pathOf(room.excludes), ORIGIN: room.originSettings },
    programsOnly: true,
    timeoutMs,
  });
}

export async function runScript(
  room: Room,
  script: string,
  purpose: string,
  { args = [], ...options }: Parameters<typeof startScript>[3] & { args?: string[] } = {},
): Promise<string> {
  const { stdout, ended } = startScript(room, script, args, options);
  const [printed, { exitCode, stderr }] = await Promise.all([text(stdout), ended]);
  if (exitCode !== 0) throw refused(`Could not ${purpose}: ${stderr}`);
  return printed;
}
