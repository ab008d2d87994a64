import { expect, test, vi } from 'vitest';
import { say, use } from '@/simulator/moves';
import type { Script } from '@/simulator/simulator';
import { bash, brokenRepository, FIXED, REFEREE, write } from '../engine/fixtures';
import { cast, HAIKU, openCard, SONNET, startEngine, type TestEngine } from '../support/engine';
import { git } from '../support/repository';
import { BOTH, calibrate, history, keepAll, startTrial } from './fixtures';
import { commit } from './history';

vi.setConfig({ testTimeout: 300_000 });

const scoresOf = async (engine: TestEngine, repo: string) =>
  (await engine.owner.calibration({ repo })).findings?.standings.map(
    ({ label, solved, tasks }) => `${label}: ${solved}/${tasks}`,
  );

test('an attempt that writes its own test where the hidden one goes is judged by the hidden one', async () => {
  const script = cast({
    'task1.shape1': [write('test/first.case', 'true # mine\n')],
    'task1.shape2': [bash('mkdir src; echo x > src/a; echo "true # mine" > test/first.case')],
  });
  const [engine, repo] = [await startEngine({ script }), history()];
  commit(repo, 'Fix a', { 'src/a': 'a', 'test/first.case': 'test -s src/a\n' });
  await keepAll(engine, repo);
  expect((await calibrate(engine, repo)).status).toBe('done');
  expect(await scoresOf(engine, repo)).toEqual(['Haiku 5.5 alone: 0/1', 'Sonnet 5.6 alone: 1/1']);
});

test('a runaway is given up with no card, and nobody can ask the owner', async () => {
  const runaway = () => ({ ...use('send', { to: 'owner', text: 'Working.' }), outputTokens: 20_000 });
  const curious = [use('ask', { question: 'What was the fix?', recommendation: 'Tell me.' })];
  const engine = await startEngine({ script: cast({ 'task1.shape1': curious, 'task1.shape2': runaway }) });
  const repo = history('a');
  await keepAll(engine, repo);
  const run = await calibrate(engine, repo, { budgetUsd: 10 });

  expect(run).toMatchObject({ status: 'done', cards: [{ kind: 'plan' }] });
  expect(run.spentUsd).toBeLessThan(2.5);
  expect(
    engine
      .requestsOf('task1.shape1')
      .slice(1)
      .map((seen) => seen.lastText),
  ).toEqual([expect.stringContaining('from the checkout alone')]);
  expect((await engine.rows()).map(({ model }) => model)).toEqual([HAIKU]);
  expect(await scoresOf(engine, repo)).toEqual(['Haiku 5.5 alone: 0/1', 'Sonnet 5.6 alone: 0/1']);
});

test('an attempt is given no way out to the project’s allowed hosts, though an ordinary run is', async () => {
  const look = [bash('echo "proxy: $(printenv HTTPS_PROXY || echo none)"')];
  const engine = await startEngine({ script: cast({ lead: look, 'task1.shape1': look }) });
  const repo = history('a');
  await engine.owner.saveProject({ path: repo, allowedHosts: ['127.0.0.1'] });
  await keepAll(engine, repo);
  await calibrate(engine, repo);
  await engine.run({ repo });
  expect(engine.requestsOf('task1.shape1')[1]?.lastText).toContain('proxy: none');
  expect(engine.requestsOf('lead')[1]?.lastText).toContain('proxy: http://');
});

test('a calibration cannot be planned again as something else, and asks for no verdict', async () => {
  const engine = await startEngine({ script: () => say('Done.') });
  const repo = history('a');
  await keepAll(engine, repo);
  const planned = await engine.owner.calibrate({ repo, shapes: BOTH });
  const replan = engine.owner.replan({ cardId: openCard(planned, 'plan').id, pins: { pattern: 'solo' } });
  await expect(replan).rejects.toThrow('only the one shape');
  expect(await engine.approve(planned, 'plan')).toMatchObject({
    status: 'done',
    outcome: null,
    canGiveVerdict: false,
  });
  expect(await engine.run()).toMatchObject({ outcome: 'unverified', canGiveVerdict: true });
});

test('nothing on the run screen ties a result to its shape until the owner has judged', async () => {
  const engine = await startEngine({
    script: cast({ 'lead.side2': [say('Use plums.')], '*': () => say('ANSWER: pears') }),
  });
  const { run } = await startTrial(engine, {});
  const ofSolo = { runId: run.id, handle: 'lead.side2' };
  expect(JSON.stringify({ ...run, cards: [] })).not.toMatch(/plums|pears/);
  await expect(engine.owner.transcript(ofSolo)).rejects.toThrow('until you have judged');
  await expect(engine.owner.diff(ofSolo)).rejects.toThrow('until you have judged');
  expect(JSON.stringify((await engine.approve(run, 'gate', { answer: 'A' })).traffic)).toMatch(/plums/);
});

test('reverting a merged change corrects its row, and the owner has the last word', async () => {
  const engine = await startEngine({
    script: cast({ 'lead.side2': [write('sum.js', FIXED)], '*': () => say('ANSWER: 1') }),
  });
  const repo = brokenRepository();
  const { id: runId } = await engine.approve(
    (await startTrial(engine, { repo, referee: REFEREE })).run,
    'merge',
  );
  const soloRows = async () => {
    await engine.owner.payoff({});
    return (await engine.rows()).filter(({ pattern }) => pattern === 'solo');
  };
  expect(await soloRows()).toMatchObject([{ success: true, anchor: 'referee' }]);
  git(repo, 'revert', '--no-edit', 'HEAD');
  expect(await soloRows()).toMatchObject([{ success: false, anchor: 'audit' }]);
  git(repo, 'revert', '--no-edit', 'HEAD');
  expect(await soloRows()).toMatchObject([{ success: true, anchor: 'audit' }]);
  git(repo, 'revert', '--no-commit', 'HEAD');
  git(repo, 'commit', '--message', 'Back it out');
  expect(await soloRows()).toMatchObject([{ success: false, anchor: 'audit' }]);
  await engine.owner.verdict({ runId, verdict: 'pass' });
  expect(await soloRows()).toMatchObject([{ success: true, anchor: 'owner' }]);
  await engine.owner.verdict({ runId, verdict: 'fail' });
  git(repo, 'revert', '--no-edit', 'HEAD');
  expect(await soloRows()).toMatchObject([{ success: false, anchor: 'owner' }]);
});

test('a calibration holds at its cap, and goes on after a restart when money is added', async () => {
  const script: Script = (seen) => ({ ...say('Done.'), outputTokens: seen.model === SONNET ? 3000 : 10 });
  const engine = await startEngine({ script });
  const repo = history(...'abcd');
  await keepAll(engine, repo);
  const held = await calibrate(engine, repo, { budgetUsd: 0.11 });
  expect(held.status).toBe('held');
  expect(openCard(held, 'budget').detail).toMatchObject({ raisesCap: true });
  expect((await engine.owner.calibration({ repo })).run?.progress).toMatch(
    /^Task \d of at most 4, up to \d+ min left/,
  );

  await engine.restart();
  expect((await engine.approve(held, 'budget', { amountUsd: 5 })).status).toBe('done');
  expect(await engine.rows()).toHaveLength(8);
});
