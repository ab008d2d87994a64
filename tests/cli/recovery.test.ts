import { execFileSync } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { expect, onTestFinished, test } from 'vitest';
import { say, use } from '@/simulator/moves';
import { startSimulator } from '@/simulator/simulator';
import { eventually, install, latch, PINNED } from '../support/installation';
import { createTestDatabase } from '../support/postgres';
import { brokenRepository, fixesSum, REFEREE } from './broken-repository';

const isRunning = (command: string) =>
  execFileSync('ps', ['-eo', 'args'], { encoding: 'utf8' }).split('\n').includes(command);

test.for(['embedded', 'Postgres'])(
  'after kill -9 mid-command the run goes on, with nothing run twice and nothing orphaned (%s)',
  { timeout: 120_000 },
  async (database) => {
    const sleep = `sleep 90.${randomInt(1e9)}`;
    const headcount = await install({
      env: { HEADCOUNT_DATABASE_URL: database === 'Postgres' ? await createTestDatabase() : undefined },
      script: ({ step }) =>
        [
          use('bash', { command: `echo once >> tally; ${sleep}` }),
          use('bash', { command: 'echo "ran $(wc -l < tally) times"; rm tally' }),
        ][step] ?? say('Done.'),
    });
    const following = headcount.json(['run', 'Count to one', ...PINNED, '--yes']);
    await eventually(() => expect(isRunning(sleep)).toBe(true));

    process.kill((await headcount.server())!.pid, 'SIGKILL');
    await eventually(() => expect(isRunning(sleep)).toBe(false));

    const { exitCode, value: run } = await following;
    expect([exitCode, run.status]).toEqual([0, 'done']);
    expect(run.traffic.map((line: any) => line.seq)).toEqual(run.traffic.map((_: any, n: number) => n + 1));
    const [, told, counted] = headcount.simulator.requests;
    expect(told!.lastText).toMatch(/interrupted/i);
    expect(counted!.lastText).toContain('ran 1 times');
  },
);

test('serve takes over from a background server with work, and the waiting command goes on', async () => {
  const finish = latch();
  const headcount = await install({ script: () => finish.opened.then(() => say('Done.')) });
  const following = headcount.json(['run', 'Think it over', ...PINNED, '--yes']);
  await eventually(() => expect(headcount.simulator.requests).toHaveLength(1));

  const { pid } = await headcount.serve();
  finish.open();
  expect(await following).toMatchObject({ exitCode: 0, value: { status: 'done' } });
  expect(await headcount.server()).toMatchObject({ pid });
});

test('a background server keeps its key while it has work, and is replaced once it has none', async () => {
  const finish = latch();
  const headcount = await install({ script: () => finish.opened.then(() => say('From the first.')) });
  const other = await startSimulator({ script: () => say('From the second.') });
  onTestFinished(other.close);
  const env = { ANTHROPIC_API_KEY: other.apiKey, ANTHROPIC_BASE_URL: other.url };

  const { value: run } = await headcount.json(['run', 'Who is there?', ...PINNED, '--yes', '--detach']);
  const { pid } = (await headcount.server())!;
  expect((await headcount.cli(['runs'], { env })).stderr).toContain('different ANTHROPIC_API_KEY');
  expect(await headcount.server()).toMatchObject({ pid });
  finish.open();
  expect((await headcount.json(['show', run.id, '--wait'])).value.report).toBe('From the first.');

  const second = await headcount.json(['run', 'Who is there?', ...PINNED, '--yes'], { env });
  expect(second.value.report).toBe('From the second.');
});

test('a worker beside serve on Postgres carries a run on alone once serve has stopped', async () => {
  const begin = latch();
  const headcount = await install({
    env: { HEADCOUNT_DATABASE_URL: await createTestDatabase() },
    script: (seen) => begin.opened.then(() => fixesSum(seen)),
  });
  const [dashboard, worker] = await Promise.all([headcount.serve(), headcount.launch(['worker'])]);
  const args = ['run', 'Fix it', '--repo', brokenRepository(), ...PINNED, ...REFEREE, '--yes', '--detach'];
  const { value: run } = await headcount.json(args);
  await eventually(() => expect(headcount.simulator.requests).toHaveLength(1));

  dashboard.child.kill('SIGTERM');
  expect((await dashboard.child).exitCode).toBe(0);
  begin.open();
  await eventually(() => expect(headcount.simulator.requests.at(-1)!.step).toBe(2));
  expect(await headcount.server()).toBeNull();

  expect(await headcount.json(['show', run.id, '--wait'])).toMatchObject({
    exitCode: 3,
    value: { referee: { after: { result: 'pass' } } },
  });
  worker.child.kill('SIGTERM');
  expect((await worker.child).exitCode).toBe(0);
});
