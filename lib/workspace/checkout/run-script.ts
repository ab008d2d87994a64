import { existsSync } from 'node:fs';
import type { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { refused } from '@/lib/core/problem';
import { PLAIN_GIT } from '@/lib/workspace/git';
import type { Mount } from '@/lib/workspace/sandbox/confinement';
import type { DiskMeter } from '@/lib/workspace/sandbox/disk-meter';
import type { Running } from '@/lib/workspace/sandbox/process';
import type { Room } from './room';

const SCRIPT_TIMEOUT_MS = 5 * 60_000;

/** Starts one of Headcount's scripts on a checkout. */
export function startScript(
  room: Room,
  script: string,
  args: string[],
  {
    writable = true,
    mounts = [] as Mount[],
    timeoutMs = SCRIPT_TIMEOUT_MS,
    checkout = room.checkout,
    meter = undefined as DiskMeter | undefined,
  } = {},
): Running {
  const hasCopies = existsSync(room.copied.host);
  return room.sandbox.start({
    argv: ['bash', '--norc', '-c', script, 'headcount', ...args],
    mounts: [{ ...checkout, writable }, room.excludes, ...(hasCopies ? [room.copied] : []), ...mounts],
    env: {
      ...PLAIN_GIT,
      EXCLUDES: room.sandbox.pathOf(room.excludes),
      COPIED: hasCopies ? room.sandbox.pathOf(room.copied) : '',
      ORIGIN: room.originSettings,
    },
    programsOnly: true,
    timeoutMs,
    meter,
  });
}

type Options = Parameters<typeof startScript>[3] & { args?: string[] };

/** Runs a script on this input, and says whether it worked. */
export async function feedScript(
  room: Room,
  script: string,
  input: Readable,
  { args = [], ...options }: Options = {},
): Promise<boolean> {
  const { stdin, stdout, ended } = startScript(room, script, args, options);
  // If the input breaks off, the script fails.
  const [{ exitCode }] = await Promise.all([ended, text(stdout), pipeline(input, stdin).catch(() => {})]);
  return exitCode === 0;
}

export async function runScript(
  room: Room,
  script: string,
  purpose: string,
  { args = [], ...options }: Options = {},
): Promise<string> {
  const { stdout, ended } = startScript(room, script, args, options);
  const [printed, { exitCode, stderr }] = await Promise.all([text(stdout), ended]);
  if (exitCode !== 0) throw refused(`Could not ${purpose}: ${stderr}`);
  return printed;
}
