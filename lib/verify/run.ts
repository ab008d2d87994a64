import { mkdtemp } from 'node:fs/promises';
import path from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { quote } from 'shell-quote';
import { badInput } from '@/lib/core/problem';
import { Room } from '@/lib/workspace/checkout/room';
import { removeTree } from '@/lib/workspace/disk';
import { parseEnvironment, toolchainFaults } from '@/lib/workspace/environment';
import { prepare } from '@/lib/workspace/setup/setup';
import type { Environment, Workshop } from '@/lib/workspace/types';
import { couldNotRun, gapsIn, missingFrom } from './gaps';
import { observe } from './observe';
import { refereeParts } from './referee';
import type { Observation, Referee } from './types';

const DEFAULT_MINUTES = 20;

export interface Job extends Workshop {
  referee: Referee;
  environment: Environment;
  signal: AbortSignal;
  /** Runs set-up even where an earlier result could be reused. */
  fresh?: boolean;
}

export interface Ran {
  seen: Observation;
  /** A time-out or a limit ended it, so it might go otherwise on a quieter machine. */
  wasCutShort: boolean;
  /** It said "no" and nothing else, as grep does when it finds nothing. */
  foundNothing: boolean;
}

type Part = ReturnType<typeof refereeParts>[number];

const ended = (result: Observation['result'], output: string, missing?: string[]): Ran => ({
  seen: { result, output, seconds: 0, ...(missing && { missing }) },
  wasCutShort: false,
  foundNothing: false,
});

/**
 * Runs set-up and the referee, once, in a clean checkout of exactly this commit.
 * At the base a missing program is the environment's fault. After it, it is the work's.
 */
export async function runOnce(job: Job, commit: string, { isBase = false } = {}): Promise<Ran> {
  const { store, sandbox, signal, fresh } = job;
  const environment = parseEnvironment(job.environment);
  const parts = refereeParts(job.referee);
  if (parts.length === 0) throw badInput('The referee has no command. Give one, such as `npm test`.');
  if (parts.some(({ timeoutMinutes = 1 }) => !(timeoutMinutes > 0)))
    throw badInput("The referee's time-out must be above zero. Give a number of minutes.");
  const faults = toolchainFaults(environment, sandbox.home);
  if (faults.length > 0) return ended('broken', faults.join('\n'), faults);

  const room = new Room(await mkdtemp(path.join(sandbox.home, 'checks', 'check-')), sandbox, environment);
  try {
    const failure = await prepare({ room, store, signal, fresh }, commit);
    if (failure?.isWorksFault) return ended('fail', failure.output);
    if (failure) return ended('broken', failure.output, missingFrom(failure.output));
    const ran = await runParts(room, parts, signal, isBase);
    const { result, output } = ran.seen;
    if (result === 'broken') return ended('broken', output, missingFrom(output));
    if (result !== 'fail') return ran;
    return { ...ran, seen: { ...ran.seen, ...(await gapsIn(ran.seen, room, store, commit)) } };
  } finally {
    await removeTree(room.dir);
  }
}

/** Runs every part, touched by the work or not, so that before and after measure the same thing. */
async function runParts(room: Room, parts: Part[], signal: AbortSignal, isBase: boolean): Promise<Ran> {
  const started = performance.now();
  const runs = [];
  for (const part of parts) runs.push(await runPart(room, part, signal, isBase));
  const results = runs.map(({ result }) => result);
  const tests = runs.flatMap((run) => run.tests);
  return {
    seen: {
      result: (['broken', 'fail'] as const).find((bad) => results.includes(bad)) ?? 'pass',
      output: runs.map(({ output }) => output).join('\n'),
      seconds: (performance.now() - started) / 1000,
      ...(tests.length > 0 && { tests }),
    },
    wasCutShort: runs.some((run) => run.wasCutShort),
    foundNothing: runs.every((run) => run.foundNothing),
  };
}

async function runPart(room: Room, part: Part, signal: AbortSignal, isBase: boolean) {
  const { timeoutMinutes = DEFAULT_MINUTES } = part;
  const isPackage = part.path !== '.';
  const command = isPackage ? `cd -- ${quote([part.path])} || exit\n${part.command}` : part.command;
  const {
    result: ran,
    sandboxFailed,
    tests,
  } = await observe(room, command, { timeoutMs: timeoutMinutes * 60_000, signal });
  signal.throwIfAborted();

  const wasCutShort = ran.timedOut || ran.overLimit !== undefined;
  const wasKilled = ran.exitCode === null && !wasCutShort;
  const isBroken = sandboxFailed || wasKilled || (isBase && couldNotRun(ran));
  const result: Observation['result'] = ran.exitCode === 0 ? 'pass' : isBroken ? 'broken' : 'fail';
  const heading = isPackage ? `[${part.path}: ${result}]\n` : '';
  const ending = ran.timedOut ? `\n[Stopped after ${timeoutMinutes} minutes.]` : '';
  return {
    result,
    output: heading + stripVTControlCharacters(ran.output) + ending,
    // A name that holds its file is unique already.
    tests: tests.map((test) =>
      isPackage && !test.file ? { ...test, name: `${part.path} › ${test.name}` } : test,
    ),
    wasCutShort,
    foundNothing: ran.exitCode === 1 && /^(\s*(\S+:)?0)*\s*$/.test(ran.output.slice(0, 2000)),
  };
}
