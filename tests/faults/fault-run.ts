import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import type { RunView } from '@/lib/owner/views';
import type { Fault } from '@/simulator/moves';
import { type Installation, openInstallation } from '../support/installation';
import { type Acknowledged, checkEnding, moveIn, STEPS } from './story';

export const PROVIDER_FAULTS: Fault[] = [
  'rate-limit',
  'server-error',
  'overloaded',
  'cut-stream',
  'stream-error',
  'stall',
  'no-usage',
  'out-of-credit',
];
const CALLS_A_FAULT = 4;
const RUN = [
  ...['run', 'Count.', '--type', 'faults', '--pattern', 'manager', '--model', 'claude-sonnet-5-6'],
  ...['--hires', 'auto', '--budget', '30', '--yes', '--detach'],
];

/** Something done to a running installation. It resolves once the harm is over. */
export type Blow = (installation: Installation) => Promise<unknown>;

export const killServer: Blow = async (installation) => {
  const holder = await installation.server();
  assert(holder, 'No server is running to be killed');
  process.kill(holder.pid, 'SIGKILL');
};

/** Seeded numbers from 0 to 1, in a cycle. */
function dice(seed: number): () => number {
  const rolls = fc.sample(fc.noBias(fc.nat(9999)), { seed, numRuns: 997 });
  let at = 0;
  return () => (rolls[at++ % rolls.length] ?? 0) / 10_000;
}

/** For each call, a fault or none. They are dealt from a deck, so that even a short run meets every kind. */
function* dealFaults(roll: () => number): Generator<Fault | undefined> {
  for (;;) {
    const deck = [...PROVIDER_FAULTS, ...Array(PROVIDER_FAULTS.length * (CALLS_A_FAULT - 1))];
    while (deck.length > 0) yield deck.splice(Math.floor(roll() * deck.length), 1)[0];
  }
}

/** Notes what the run shows, and approves its open cards, as an owner who is watching would. */
async function attend(installation: Installation, run: RunView, acknowledged: Acknowledged): Promise<void> {
  for (const line of run.traffic) acknowledged.lines.set(line.seq, line);
  for (const { id, kind, asker } of run.cards.filter(({ status }) => status === 'open')) {
    const answer = `up to ${id}`;
    const flags = kind === 'question' ? ['--answer', answer] : [];
    const { exitCode } = await installation.json(['approve', id, ...flags]);
    if (exitCode === 0 && kind === 'question' && asker) acknowledged.answers.set(asker, answer);
  }
}

interface Options {
  seed: number;
  blows: Blow[];
  env?: Record<string, string>;
  prepare?(installation: Installation): Promise<unknown>;
  cleanUp?(): unknown;
}

/**
 * Drives the built command through runs of a small team, against a failing provider, until every blow has
 * been struck at a random moment. Throws if anything was lost or doubled.
 */
export async function faultRun({ seed, blows, env, prepare, cleanUp }: Options) {
  const roll = dice(seed);
  const faults = dealFaults(dice(seed + 1));
  const story = { marker: `0.2${process.pid}${seed}`, refusalStep: 1 };
  const totals = { runs: 0, interrupted: 0, faults: {} as Partial<Record<Fault, number>> };
  const installation = await openInstallation({
    env: { HEADCOUNT_STALL_SECONDS: '3', ...env },
    script(seen) {
      const fault: Fault | undefined = faults.next().value;
      if (fault) totals.faults[fault] = (totals.faults[fault] ?? 0) + 1;
      return { ...moveIn(story, seen), fault, delayMs: 100 };
    },
  });
  const { simulator } = installation;
  const waiting = [...blows];

  async function oneRun(): Promise<void> {
    story.refusalStep = Math.floor(roll() * STEPS);
    const billBefore = simulator.billNanos();
    const acknowledged: Acknowledged = { lines: new Map(), answers: new Map() };
    const started = await installation.json(RUN);
    let run: RunView = started.value;
    assert(run.id, started.stderr);

    while (run.endedAt === null) {
      await attend(installation, run, acknowledged);
      await sleep(900 * roll());
      if (run.status === 'running') await waiting.shift()?.(installation);
      const shown = await installation.json(['show', run.id]);
      if (shown.value.id) run = shown.value;
    }

    const seen = simulator.requests.splice(0);
    checkEnding(story, run, seen, acknowledged);
    const billUsd = (simulator.billNanos() - billBefore) / 1e9;
    assert(
      billUsd <= run.spentUsd && run.spentUsd <= run.capUsd,
      `Billed ${billUsd}, metered ${run.spentUsd}`,
    );
    const processes = execFileSync('ps', ['-eo', 'args'], { encoding: 'utf8' });
    assert.doesNotMatch(processes, new RegExp(`^sleep ${story.marker}`, 'm'));
    totals.runs += 1;
    totals.interrupted += seen.filter(({ lastText }) => lastText.includes('was interrupted')).length;
  }

  try {
    await prepare?.(installation);
    do await oneRun();
    while (waiting.length > 0);
    assert.deepEqual(simulator.rejections, []);
    return totals;
  } finally {
    cleanUp?.();
    await installation.close();
  }
}
