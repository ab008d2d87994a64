import { stripVTControlCharacters } from 'node:util';
import { quote } from 'shell-quote';
import { observe } from '@/lib/verify/observe';
import type { Room } from '@/lib/workspace/checkout/room';
import type { Check, Referee } from '@/lib/workspace/types';
import { couldNotRun } from './missing';
import { refereeParts } from './referee-files';

const DEFAULT_MINUTES = 20;

type Part = ReturnType<typeof refereeParts>[number];

interface Options {
  signal: AbortSignal;
  /** Before the work, a missing program is the environment's fault. After it, it is the work's. */
  isBaseline: boolean;
}

/** Runs every part, touched by the work or not, so that before and after measure the same thing. */
export async function runReferee(room: Room, referee: Referee, options: Options) {
  const started = performance.now();
  const parts = [];
  for (const part of refereeParts(referee)) parts.push(await runPart(room, part, options));
  const results = parts.map(({ result }) => result);
  const tests = parts.flatMap((part) => part.tests);
  const result: Check['result'] =
    (['broken', 'fail'] as const).find((bad) => results.includes(bad)) ?? 'pass';
  return {
    verdict: {
      result,
      output: parts.map(({ output }) => output).join('\n'),
      seconds: (performance.now() - started) / 1000,
      ...(tests.length > 0 && { tests }),
    },
    wasCutShort: parts.some((part) => part.wasCutShort),
  };
}

async function runPart(room: Room, part: Part, { signal, isBaseline }: Options) {
  const { timeoutMinutes = DEFAULT_MINUTES } = part;
  const isPackage = part.path !== '.';
  const command = isPackage ? `cd -- ${quote([part.path])} || exit\n${part.command}` : part.command;
  const timeoutMs = timeoutMinutes * 60_000;
  const { result: ran, sandboxFailed, tests } = await observe(room, command, { timeoutMs, signal });

  const wasCutShort = ran.timedOut || ran.overLimit !== undefined;
  const wasKilled = ran.exitCode === null && !wasCutShort;
  const isBroken = sandboxFailed || wasKilled || (isBaseline && couldNotRun(ran));
  const result: Check['result'] = ran.exitCode === 0 ? 'pass' : isBroken ? 'broken' : 'fail';
  const heading = isPackage ? `[${part.path}: ${result}]\n` : '';
  return {
    result,
    output:
      heading +
      stripVTControlCharacters(ran.output) +
      (ran.timedOut ? `\n[Stopped after ${timeoutMinutes} minutes.]` : ''),
    tests: isPackage ? tests.map((test) => ({ ...test, name: `${part.path} › ${test.name}` })) : tests,
    wasCutShort,
  };
}
