import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { say, use } from '@/simulator/moves';
import { eventually, install, latch, PINNED } from '../support/installation';
import { createTestDatabase } from '../support/postgres';
import { createDatabase, startPostgres } from '../support/postgres-server';
import { faultRun, killServer, PROVIDER_FAULTS } from './fault-run';

const LONG = { timeout: 240_000 };

test('kill -9 at random moments, with a failing provider, loses and doubles nothing', LONG, async () => {
  const { faults } = await faultRun({ seed: 1, blows: Array(4).fill(killServer) });
  expect(Object.keys(faults).sort()).toEqual(PROVIDER_FAULTS.toSorted());
});

test('a database that crashes and comes back loses and doubles nothing', LONG, async () => {
  const postgres = await startPostgres();
  onTestFinished(postgres.stop);
  const env = { HEADCOUNT_DATABASE_URL: await createDatabase(postgres.url) };
  const { faults } = await faultRun({
    seed: 2,
    env,
    blows: [() => sleep(500), postgres.crashAndRestart, postgres.crashAndRestart],
  });
  expect(Object.keys(faults).sort()).toEqual(PROVIDER_FAULTS.toSorted());
});

test('a worker that wakes after its claim has passed to another does nothing more', LONG, async () => {
  const [first, second] = [latch(), latch()];
  let calls = 0;
  const headcount = await install({
    env: { HEADCOUNT_DATABASE_URL: await createTestDatabase() },
    script: async ({ step }) => {
      if (step === 0 && ++calls === 1)
        return first.opened.then(() => use('bash', { command: 'echo frozen >> tally' }));
      if (step === 1) await second.opened;
      return (
        [use('bash', { command: 'echo successor >> tally' }), use('bash', { command: 'cat tally' })][step] ??
        say('Done.')
      );
    },
  });
  const { value: run } = await headcount.json(['run', 'Count.', ...PINNED, '--yes', '--detach']);
  await eventually(() => expect(calls).toBe(1));
  const { pid } = (await headcount.server())!;
  process.kill(pid, 'SIGSTOP');
  first.open();
  await headcount.launch(['worker']);
  await eventually(() => expect(headcount.simulator.requests).toHaveLength(3));

  process.kill(pid, 'SIGCONT');
  await sleep(1000);
  second.open();
  const { value: ended } = await headcount.json(['show', run.id, '--wait']);
  expect(headcount.simulator.requests.map(({ step }) => step)).toEqual([0, 0, 1, 2]);
  expect(headcount.simulator.requests.at(-1)!.lastText).toBe('successor\n');
  expect([ended.status, ended.spentUsd >= headcount.simulator.billUsd()]).toEqual(['done', true]);
});
