import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import type { RunView, TrafficLine } from '@/lib/owner/views';
import { type Fault, type Move, say, use } from '@/simulator/moves';
import type { Seen } from '@/simulator/simulator';
import { handleOf } from '../support/cast';
import { type Installation, openInstallation } from '../support/installation';

const WORKERS = ['ann', 'bo', 'cy'];
const STEPS = 6;
const CAP_USD = 30;
const PROVIDER_FAULTS: Fault[] = [
  'rate-limit',
  'server-error',
  'overloaded',
  'cut-stream',
  'stream-error',
  'no-usage',
  'out-of-credit',
];
const RUN = [
  'run',
  'Count.',
  '--type',
  'faults',
  '--pattern',
  'manager',
  '--model',
  'claude-sonnet-5-6',
  '--hires',
  'auto',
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

function move(seen: Seen, marker: string): Move {
  const { step } = seen;
  if (handleOf(seen) === 'lead') {
    const tools = WORKERS.map((handle) => ({ name: 'hire', input: { handle, need: 'Count.' } }));
    return step === 0 ? { tools } : say('Heard.');
  }
  if (step === 0) return use('ask', { question: 'How far?', options: [], recommendation: 'Far' });
  if (step <= STEPS) return use('bash', { command: `echo step-${step} >> tally; sleep ${marker}` });
  return step === STEPS + 1
    ? use('bash', { command: 'echo "twice: [$(sort tally | uniq -d)]"' })
    : say('Counted.');
}

const timesIn = (text: string, part: string): number => text.split(part).length - 1;

function check(
  run: RunView,
  seen: Seen[],
  acknowledged: { lines: Map<number, TrafficLine>; answers: Map<string, string> },
) {
  assert.equal(run.status, 'done');
  assert.deepEqual(
    run.traffic.map(({ seq }) => seq),
    run.traffic.map((_, n) => n + 1),
  );
  for (const [seq, line] of acknowledged.lines) assert.deepEqual(run.traffic[seq - 1], line);
  assert.equal(run.cards.filter(({ kind }) => kind === 'question').length, WORKERS.length);

  const lastOf = (handle: string) => seen.findLast((request) => handleOf(request) === handle)?.allText ?? '';
  for (const handle of WORKERS) {
    assert.equal(run.traffic.filter(({ from, kind }) => from === handle && kind === 'finished').length, 1);
    assert.equal(timesIn(lastOf('lead'), `@${handle} finished`), 1);
    assert.equal(timesIn(lastOf(handle), 'The owner answers: '), 1);
    assert(lastOf(handle).includes(acknowledged.answers.get(handle) ?? ''));
    assert.doesNotMatch(lastOf(handle), /twice: \[step/);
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
 * Drives the built command through runs of a small team, against a provider that fails one call in
 * eight, until every blow has been struck at a random moment. Throws if anything was lost or doubled.
 */
export async function faultRun({ seed, blows, env, prepare, cleanUp }: Options) {
  const [roll, providerRoll] = [dice(seed), dice(seed + 1)];
  const marker = `0.2${process.pid}${seed}`;
  const injected = () =>
    providerRoll() < 1 / 8 ? PROVIDER_FAULTS[Math.floor(providerRoll() * PROVIDER_FAULTS.length)] : undefined;
  const installation = await openInstallation({
    env,
    script: (seen) => ({ ...move(seen, marker), fault: injected(), delayMs: 100 }),
  });
  const { simulator } = installation;
  const waiting = [...blows];
  const totals = { runs: 0, interrupted: 0 };

  async function oneRun(): Promise<void> {
    const billBefore = simulator.billNanos();
    const acknowledged = { lines: new Map<number, TrafficLine>(), answers: new Map<string, string>() };
    const started = await installation.json([...RUN, '--budget', String(CAP_USD), '--yes', '--detach']);
    let run: RunView = started.value;
    assert(run.id, started.stderr);

    while (run.endedAt === null) {
      for (const line of run.traffic) acknowledged.lines.set(line.seq, line);
      for (const { id, kind, asker } of run.cards.filter(({ status }) => status === 'open')) {
        const answer = `up to ${id}`;
        const { exitCode } = await installation.json([
          'approve',
          id,
          ...(kind === 'question' ? ['--answer', answer] : []),
        ]);
        if (exitCode === 0 && kind === 'question' && asker) acknowledged.answers.set(asker, answer);
      }
      await sleep(900 * roll());
      if (run.status === 'running') await waiting.shift()?.(installation);
      const shown = await installation.json(['show', run.id]);
      if (shown.value.id) run = shown.value;
    }

    const seen = simulator.requests.splice(0);
    check(run, seen, acknowledged);
    const billUsd = (simulator.billNanos() - billBefore) / 1e9;
    assert(
      billUsd <= run.spentUsd && run.spentUsd <= run.capUsd,
      `Billed ${billUsd}, metered ${run.spentUsd}`,
    );
    assert.doesNotMatch(
      execFileSync('ps', ['-eo', 'args'], { encoding: 'utf8' }),
      new RegExp(`^sleep ${marker}`, 'm'),
    );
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
