import { mkdirSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { say, use } from '@/simulator/moves';
import type { Script } from '@/simulator/simulator';
import { freePort } from '../support/free-port';
import { eventually, install, latch, PINNED } from '../support/installation';

const byName = ({ checks }: any) => Object.fromEntries(checks.map((each: any) => [each.check, each]));

const obeys: Script = ({ step, firstText, lastText }) =>
  step === 0 ? use('bash', { command: /printf .*/.exec(firstText)![0] }) : say(lastText);

test('doctor gives the cure for everything that is broken, where no server could start', async () => {
  const headcount = await install();
  const bin = path.join(headcount.folder, 'bin');
  mkdirSync(bin);
  symlinkSync(process.execPath, path.join(bin, 'node'));
  const env = {
    PATH: bin,
    ANTHROPIC_API_KEY: '',
    HEADCOUNT_DATABASE_URL: `postgres://nobody:hush@127.0.0.1:${await freePort()}/none`,
  };
  const { exitCode, value } = await headcount.json(['doctor', '--live'], { env });
  expect(exitCode).toBe(1);
  expect(byName(value)).toMatchObject({
    key: { status: 'fail', text: expect.stringContaining('ANTHROPIC_API_KEY') },
    git: { status: 'fail', text: expect.stringContaining('apt install git') },
    database: { status: 'fail', text: expect.stringContaining('Check HEADCOUNT_DATABASE_URL') },
    live: { status: 'fail', text: expect.stringContaining('nothing was spent') },
  });
  expect(JSON.stringify(value)).not.toContain('hush');
});

test('doctor calls no provider until --live, which is one capped run through the ledger', async () => {
  const headcount = await install({ script: obeys });
  expect(await headcount.json(['doctor'])).toMatchObject({ exitCode: 0, value: { ok: true } });
  expect([headcount.simulator.requests, await headcount.server()]).toEqual([[], null]);

  const { exitCode, value } = await headcount.json(['doctor', '--live']);
  expect([exitCode, byName(value).live]).toMatchObject([0, { status: 'ok' }]);
  const runId = /Run (\S+) spent/.exec(byName(value).live.text)![1]!;
  const { value: run } = await headcount.json(['show', runId]);
  expect(run).toMatchObject({ status: 'done', capUsd: 0.05, model: 'claude-haiku-5-5' });
  expect(run.spentUsd).toBeGreaterThan(0);
});

test('the live check fails on a refused key, and leaves no run waiting', async () => {
  const headcount = await install({ env: { ANTHROPIC_API_KEY: 'wrong' } });
  const { exitCode, value } = await headcount.json(['doctor', '--live']);
  expect([exitCode, byName(value).live]).toMatchObject([
    1,
    { status: 'fail', text: expect.stringMatching(/key/i) },
  ]);
  expect((await headcount.json(['cards'])).value).toEqual([]);
});

test('restore brings back a run in flight and the owner’s token, once', async () => {
  const finish = latch();
  const old = await install({ script: () => finish.opened.then(() => say('Done.')) });
  const { value: run } = await old.json(['run', 'Think it over', ...PINNED, '--yes', '--detach']);
  await eventually(() => expect(old.simulator.requests).toHaveLength(1));
  expect(await old.json(['backup', 'saved.tgz'])).toMatchObject({ exitCode: 0, value: { runs: 1 } });
  const file = path.join(old.folder, 'saved.tgz');
  expect(await old.json(['restore', file])).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining('is running'),
  });

  const fresh = await install({ script: () => say('Done here.') });
  expect((await fresh.json(['runs'])).exitCode).toBe(0);
  expect(await fresh.json(['restore', file])).toMatchObject({ exitCode: 0, value: { runs: 1 } });
  expect(fresh.token()).toBe(old.token());
  expect((await fresh.json(['show', run.id, '--wait'])).value).toMatchObject({
    status: 'done',
    report: 'Done here.',
  });
  finish.open();
});
