import { expect, test } from 'vitest';
import { say } from '@/simulator/moves';
import { brokenRepository, contentOf, FIXED, REFEREE, write } from '../engine/fixtures';
import { cast, openCard, startEngine } from '../support/engine';
import { startTrial } from './fixtures';

test('a trial adds its stated cost to the cap, records both rows and keeps the one that passes', async () => {
  const engine = await startEngine({
    script: cast({ 'lead.side2': [write('sum.js', FIXED)], '*': () => say('ANSWER: 1') }),
  });
  const repo = brokenRepository();
  const { planned, run } = await startTrial(engine, { repo, referee: REFEREE });
  const { extras } = openCard(planned, 'plan').detail as any;
  expect(run.capUsd).toBeCloseTo(
    planned.capUsd + extras.find(({ pattern }: any) => pattern === 'trial').extraUsd,
  );

  expect((await engine.approve(run, 'merge')).outcome).toBe('pass');
  expect(contentOf(repo, 'sum.js')).toBe(FIXED);
  const rows = await engine.rows();
  expect(rows.map(({ pattern, success }) => `${pattern} ${success}`).sort()).toEqual([
    'solo true',
    'vote false',
  ]);
  expect(rows[0]?.taskId).toBe(rows[1]?.taskId);
});

test.each([
  ['the solo’s letter', ['solo true', 'vote false'], 'pass'],
  ['Both', ['solo true', 'vote true'], 'pass'],
  ['Neither', ['solo false', 'vote false'], 'fail'],
])('with no referee, answering %s records the owner’s word on each', async (answer, expected, outcome) => {
  const engine = await startEngine({
    script: cast({ 'lead.side2': [say('Use plums.')], '*': () => say('ANSWER: pears') }),
  });
  const { run } = await startTrial(engine, {});
  const card = openCard(run, 'gate');
  expect(JSON.stringify([card.title, card.detail])).not.toMatch(/side\d|claude|haiku/i);
  const solos = (card.detail as any).choices.find(({ text }: any) => text.includes('plums')).label;

  const judged = await engine.approve(run, 'gate', { answer: answer.includes('solo') ? solos : answer });
  expect(judged.outcome).toBe(outcome);
  const rows = await engine.rows();
  expect(rows.map(({ pattern, success }) => `${pattern} ${success}`).sort()).toEqual(expected);
  expect(rows.map(({ anchor }) => anchor)).toEqual(['owner', 'owner']);
});
