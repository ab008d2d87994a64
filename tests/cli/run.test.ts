import { readFileSync } from 'node:fs';
import path from 'node:path';
import { execa } from 'execa';
import { quote } from 'shell-quote';
import { expect, test } from 'vitest';
import { packagePath } from '@/lib/core/package-path';
import { say, use } from '@/simulator/moves';
import { eventually, HEADCOUNT, install, latch, PINNED } from '../support/installation';
import { git, writeFiles } from '../support/repository';
import { BROKEN, brokenRepository, FIXED, fixesSum, REFEREE } from './broken-repository';

const openCards = (run: any) => run.cards.filter((card: any) => card.status === 'open');

test('run fixes a failing test, and the owner’s tree is untouched until the merge is approved', async () => {
  const headcount = await install({ script: fixesSum });
  const repository = brokenRepository();
  const state = () => [
    git(repository, 'for-each-ref'),
    git(repository, 'status', '--porcelain'),
    readFileSync(path.join(repository, 'sum.mjs'), 'utf8'),
  ];
  const refs = git(repository, 'for-each-ref');

  const args = ['run', 'Make the test pass', '--repo', '.', ...PINNED, ...REFEREE, '--budget', '2', '--yes'];
  const { exitCode, value: run, stderr } = await headcount.json(args, { cwd: repository });
  expect(exitCode).toBe(3);
  expect(run).toMatchObject({ status: 'waiting', capUsd: 2, agents: [{ handle: 'lead', manager: null }] });
  expect(run.referee).toMatchObject({ before: { result: 'fail' }, after: { result: 'pass' } });
  expect(run.spentUsd).toBeCloseTo(headcount.simulator.billUsd(), 9);
  expect(stderr).toMatch(/^finished .*now it adds/m);
  expect(state()).toEqual([refs, '', BROKEN]);

  const [card] = openCards(run);
  expect(card.kind).toBe('merge');
  expect((await headcount.cli(['cards'])).stdout).toContain(`headcount approve ${card.id}`);
  expect((await headcount.cli(['diff', run.id])).stdout).toContain(`+${FIXED.trim()}`);

  expect(await headcount.json(['approve', card.id])).toMatchObject({
    exitCode: 0,
    value: { status: 'done', outcome: 'pass' },
  });
  expect(state().slice(1)).toEqual(['', FIXED]);
  expect((await headcount.cli(['approve', card.id])).exitCode).toBe(1);
  expect((await headcount.cli(['show', run.id, '--wait'])).exitCode).toBe(0);
  expect((await headcount.cli(['report', run.id])).stdout).toContain('sum.mjs');
  expect((await headcount.cli(['payoff', 'export'])).stdout).toMatch(
    /^bug-fix,.*,solo,claude-sonnet-5-6,1,1,/m,
  );
});

test('a merge that a dirty tree blocks exits 1, says why and loses nothing', async () => {
  const headcount = await install({ script: fixesSum });
  const repository = brokenRepository();
  const { value: run } = await headcount.json(['run', 'Fix it', '--repo', repository, ...PINNED, '--yes']);
  writeFiles(repository, { 'sum.mjs': '// my own edit\n' });

  const { exitCode, all } = await headcount.cli(['approve', openCards(run)[0].id]);
  expect(exitCode).toBe(1);
  expect(all).toContain('sum.mjs');
  expect(readFileSync(path.join(repository, 'sum.mjs'), 'utf8')).toBe('// my own edit\n');
});

test('plan starts nothing, and without --yes neither does run', async () => {
  const headcount = await install();
  const plan = await headcount.json(['plan', 'Answer me', ...PINNED, '--budget', '0.5', '--seed', 'width=1']);
  expect(plan).toMatchObject({ exitCode: 0, value: { pattern: 'solo', width: 1, budgetUsd: 0.5 } });
  expect((await headcount.json(['runs'])).value).toEqual([]);

  const { exitCode, value: run } = await headcount.json(['run', 'Answer me', ...PINNED]);
  expect(exitCode).toBe(3);
  expect(openCards(run)).toMatchObject([{ kind: 'plan' }]);
  expect(headcount.simulator.requests).toEqual([]);

  await headcount.cli(['approve', run.cards[0].id, '--amount', '1.25']);
  expect(await headcount.json(['show', run.id, '--wait'])).toMatchObject({
    exitCode: 0,
    value: { status: 'done', outcome: 'unverified', capUsd: 1.25 },
  });
  expect((await headcount.json(['verdict', run.id, 'pass'])).value.outcome).toBe('pass');
});

test('a run holds at its cap, and resume --add goes on mid-task', async () => {
  let funded = false;
  const headcount = await install({
    script: () =>
      funded ? say('Finished.') : { ...use('bash', { command: 'date +%N' }), outputTokens: 3000 },
  });
  const held = await headcount.json(['run', 'Keep going', ...PINNED, '--budget', '0.25', '--yes']);
  expect(held).toMatchObject({ exitCode: 3, value: { status: 'held' } });
  expect(headcount.simulator.billUsd()).toBeLessThanOrEqual(0.25);

  funded = true;
  const steps = headcount.simulator.requests.length;
  expect((await headcount.json(['resume', held.value.id, '--add', '1'])).value.capUsd).toBe(1.25);
  expect(await headcount.json(['show', held.value.id, '--wait'])).toMatchObject({
    exitCode: 0,
    value: { status: 'done' },
  });
  expect(headcount.simulator.requests.at(-1)!.step).toBeGreaterThanOrEqual(steps - 1);
});

test('a question is answered from the terminal, and no escape in model text reaches it', async () => {
  const escapes = '\u001b[2J\u009b31m\u001b]0;title\u0007\r';
  const question = {
    question: `Tabs or spaces?${escapes}`,
    options: ['tabs', 'spaces'],
    recommendation: 'tabs',
  };
  const headcount = await install({
    script: ({ step }) => (step === 0 ? use('ask', question) : say(`Noted.${escapes}!`)),
  });
  const asked = await headcount.cli(['run', 'Ask me', ...PINNED, '--yes']);
  expect(asked.exitCode).toBe(3);
  const [, cardId] = asked.stdout.match(/headcount approve (\S+) --answer/)!;

  const { value: run } = await headcount.json(['approve', cardId!, '--answer', 'three spaces']);
  const shown = await headcount.cli(['show', run.id, '--wait']);
  const asJson = await headcount.cli(['show', run.id, '--json']);
  expect(headcount.simulator.requests.at(-1)!.allText).toContain('three spaces');
  expect(shown.stdout).toContain('Noted.');
  expect(JSON.parse(asJson.stdout).report).toContain(escapes);
  for (const { all } of [asked, shown, asJson]) expect(all).not.toMatch(/(?!\n)\p{Cc}/u);
});

test('a terminal shows a budget bar beneath the Traffic, and a slow referee is announced', async () => {
  const headcount = await install();
  const args = [
    'run',
    'Go',
    '--repo',
    brokenRepository(),
    ...PINNED,
    '--referee',
    'sleep 3',
    '--budget',
    '2',
    '--yes',
  ];
  const inTerminal = `stty cols 100 rows 30; ${quote([HEADCOUNT, ...args])}`;
  const { stdout } = await execa('script', ['-qec', inTerminal, '/dev/null'], {
    env: headcount.environment,
    extendEnv: false,
  });
  expect(stdout).toContain('If there is a referee it runs once first');
  expect(stdout).toMatch(/started +lead → owner: Go/);
  expect(stdout).toMatch(/[█▒░]{24} \$[\d.]+ of \$2\.00 spent/);
});

test('attached files reach the agent, up to 20 MB in all', async () => {
  const headcount = await install();
  writeFiles(headcount.folder, { 'ci.log': 'Error: the ninth widget', 'half.bin': 'x'.repeat(11 * 2 ** 20) });
  const attaching = (...files: string[]) =>
    headcount.cli(['run', 'Read it', ...PINNED, '--yes', ...files.flatMap((file) => ['--attach', file])]);

  expect(await attaching('half.bin', 'half.bin')).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('20 MB'),
  });
  const { exitCode, stderr } = await attaching('ci.log');
  expect(exitCode).toBe(0);
  expect(stderr).not.toContain('░');
  expect(headcount.simulator.requests[0]!.allText).toContain('the ninth widget');
});

test('stopping a run makes the command that follows it exit 1', async () => {
  const headcount = await install({ script: () => latch().opened.then(() => say('Never said.')) });
  const following = headcount.json(['run', 'Take for ever', ...PINNED, '--yes']);
  await eventually(() => expect(headcount.simulator.requests).toHaveLength(1));
  const [{ id }] = (await headcount.json(['runs'])).value;
  expect((await headcount.cli(['send', id, '@lead', 'No hurry', '--note'])).exitCode).toBe(0);
  expect((await headcount.cli(['stop', id])).exitCode).toBe(0);

  const { exitCode, value } = await following;
  expect([exitCode, value.status]).toEqual([1, 'stopped']);
  expect(value.traffic).toContainEqual(
    expect.objectContaining({ kind: 'note', to: 'lead', text: 'No hurry' }),
  );
});

test('an agent’s command can read neither the token, the key nor Headcount’s own files', async () => {
  const headcount = await install({
    script: ({ step }) => {
      const files = [path.join(headcount.home, 'secrets/cli-token'), packagePath('LICENSE')];
      return step === 0
        ? use('bash', { command: `cat ${files.join(' ')}; env; echo "ran"-it` })
        : say('Done.');
    },
  });
  await headcount.cli(['run', 'Look around', ...PINNED, '--yes']);
  const output = headcount.simulator.requests.at(-1)!.lastText;
  expect(output).toContain('ran-it');
  for (const secret of [headcount.token(), headcount.simulator.apiKey, 'MIT License']) {
    expect(output).not.toContain(secret);
  }
});

test('the demo needs no key, and reaches a merged change', async () => {
  const headcount = await install({ env: { ANTHROPIC_API_KEY: undefined, ANTHROPIC_BASE_URL: undefined } });
  let { exitCode, value: run } = await headcount.json(['demo', '--yes']);
  while (exitCode === 3) {
    expect((await headcount.cli(['approve', openCards(run)[0].id])).exitCode).toBe(0);
    ({ exitCode, value: run } = await headcount.json(['show', run.id, '--wait']));
  }
  expect(run).toMatchObject({ status: 'done', demo: true, mergedAs: expect.any(String) });
  expect((await headcount.cli(['runs'])).stdout).toContain('(scripted)');
  expect((await headcount.json(['payoff'])).value.taskTypes).toEqual([]);

  expect((await headcount.json(['hires', run.teamId, 'auto'])).exitCode).toBe(0);
  expect((await headcount.json(['teams'])).value).toMatchObject([{ id: run.teamId, hires: 'auto' }]);
}, 120_000);
