import { constants, totalmem } from 'node:os';
import { finished } from 'node:stream/promises';
import { badInput, refused } from '@/lib/core/problem';
import { isAllowedHost, toolchainFaults, toolchainPath } from '@/lib/workspace/environment';
import { AGENT_NAME, IDENTITY } from '@/lib/workspace/git';
import { Output } from '@/lib/workspace/output';
import type { Job } from '@/lib/workspace/sandbox/confinement';
import type { DiskMeter } from '@/lib/workspace/sandbox/disk-meter';
import { enter, launch } from '@/lib/workspace/sandbox/launcher';
import { NO_WAY_OUT, type WayOut, withNetwork } from '@/lib/workspace/sandbox/network';
import { blanking, spellings } from '@/lib/workspace/setup/credentials';
import type { CommandResult } from '@/lib/workspace/types';
import type { Room } from './room';
import { type Folders, ownFolders, withThrowaway } from './throwaway';

/** Linux takes no argument longer than 128 KiB. */
const COMMAND_LIMIT = 120_000;
const DEFAULT_ALLOWANCE = { memoryMb: Math.floor(totalmem() / 2 ** 21), processes: 1024 };

/** How a shell ends when its program wrote a file that was too large. */
const FILE_TOO_LARGE = 128 + constants.signals.SIGXFSZ;

const COMMAND_ENV = {
  ...IDENTITY,
  GIT_AUTHOR_NAME: AGENT_NAME,
  LANG: 'C.UTF-8',
  TERM: 'dumb',
  CI: '1',
  NO_COLOR: '1',
  GIT_EDITOR: 'true',
  npm_config_update_notifier: 'false',
};

interface Options {
  timeoutMs: number;
  signal?: AbortSignal;
  /** What it writes in the checkout and the home is not kept. */
  throwaway?: boolean;
  /** Set-up has variables and hosts of its own, and no services. */
  setup?: { credentials: Record<string, string>; mayVisit(host: string): boolean };
  /** Keeps long output in a file that the agent can read. */
  keepOutput?: boolean;
  onOutput?(chunk: Buffer): void;
}

export interface Ran {
  result: CommandResult;
  /** The sandbox or a service did not start, or the machine's disk is full. */
  sandboxFailed: boolean;
}

/** Runs a shell command in a room, with the project's environment around it. */
export async function runCommand(room: Room, command: string, options: Options): Promise<Ran> {
  if (command.includes('\0')) throw badInput('A command cannot contain a NUL character. Remove it.');
  if (Buffer.byteLength(command) > COMMAND_LIMIT) {
    throw badInput(`A command can be ${COMMAND_LIMIT} bytes at most. Write it to a file and run that.`);
  }
  const { sandbox, environment } = room;
  const [fault] = toolchainFaults(environment, sandbox.home);
  if (fault) throw refused(fault);
  const { allowedHosts = [] } = environment;
  function run(way: WayOut) {
    const runIn = async (folders: Folders) =>
      collect(room, await describeJob(room, folders, command, options, way), options, way);
    return options.throwaway ? withThrowaway(room, runIn) : runIn(ownFolders(room));
  }
  if (!options.setup && allowedHosts.length === 0) return run(NO_WAY_OUT);
  return withNetwork(sandbox, options.setup?.mayVisit ?? ((host) => isAllowedHost(allowedHosts, host)), run);
}

type Metered = Job & { meter: DiskMeter };

async function describeJob(
  room: Room,
  folders: Folders,
  command: string,
  options: Options,
  way: WayOut,
): Promise<Metered> {
  const { sandbox, environment } = room;
  const { timeoutMs, signal, setup } = options;
  const meter = room.meter(folders.checkout, folders.home);
  // With no room left, a command can read and delete, but write nothing.
  const largestFile = (await meter.excess()) ? 0 : meter.largestFile();
  const services = setup || largestFile === 0 ? [] : environment.services;
  return {
    meter,
    argv: enter([...way.bridge, ...launch(command, { ...environment, services }, largestFile)]),
    mounts: [
      folders.checkout,
      folders.home,
      ...folders.beside,
      room.tmp,
      // On disk, because files in memory would escape the limit on it.
      { ...room.tmp, inside: '/dev/shm' },
      room.output,
      ...(environment.toolchains ?? []).map((dir) => ({ host: dir, inside: dir })),
      ...way.mounts,
    ],
    env: {
      ...COMMAND_ENV,
      HOME: sandbox.pathOf(folders.home),
      TMPDIR: sandbox.pathOf(room.tmp),
      ...way.env,
      ...setup?.credentials,
    },
    path: toolchainPath(environment),
    ports: environment.allowedHosts?.includes('localhost') ? ['*'] : way.ports,
    allowance: { ...DEFAULT_ALLOWANCE, ...environment.limits },
    timeoutMs,
    signal,
  };
}

async function collect(
  room: Room,
  job: Metered,
  { keepOutput, onOutput, setup }: Options,
  way: WayOut,
): Promise<Ran> {
  const { stdout, ended } = room.sandbox.start(job);
  const keep = { dir: room.output.host, shownAs: room.sandbox.pathOf(room.output) };
  const output = new Output(keepOutput ? keep : null);
  const shown = stdout.pipe(blanking(setup ? spellings(room.environment) : []), { end: false });
  shown.on('data', (chunk: Buffer) => {
    output.add(chunk);
    onOutput?.(chunk);
  });
  const { exitCode, timedOut, overLimit: stoppedFor, stderr } = await ended;
  stdout.destroy();
  await finished(shown.end());

  const isStopped = stoppedFor !== undefined || exitCode === FILE_TOO_LARGE;
  const full = await job.meter.excess({ recount: isStopped });
  const overLimit = stoppedFor ?? (exitCode === 0 ? undefined : full);
  const reasons = {
    memory: `for using over ${job.allowance?.memoryMb} MB of memory. Do less at once.`,
    processes: `for using over ${job.allowance?.processes} processes. Do less at once.`,
    disk: `for writing too much. ${job.meter.explain('disk')}.`,
    'free disk': `for want of space. ${job.meter.explain('free disk')}.`,
  };
  const notices = [
    ...(exitCode === 0 ? [] : Array.from(way.refusals, (refusal) => `Network: ${refusal}`)),
    ...(stoppedFor ? [`Stopped ${reasons[stoppedFor]}`] : []),
    ...(full ? [`${job.meter.explain(full)}. Nothing more can be written until files are deleted.`] : []),
  ];
  const result = {
    exitCode,
    timedOut,
    output: output.finish() + stderr + notices.map((notice) => `\n[${notice}]`).join(''),
    ...(overLimit && { overLimit }),
  };
  // The command's own errors went to stdout, so only the sandbox or the launcher can have written this.
  return { result, sandboxFailed: stderr !== '' || overLimit === 'free disk' };
}
