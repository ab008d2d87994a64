import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { say, use } from '@/simulator/moves';
import { agentIn, cast, DATABASES, eventually, handleOf, startEngine } from '../support/engine';
import { latch } from '../support/installation';
import { git, writeFiles } from '../support/repository';
import {
  bash,
  brokenRepository,
  contentOf,
  hire,
  linesOf,
  MANAGED,
  timesIn,
  together,
  WAIT,
  write,
} from './fixtures';

describe.each(DATABASES)('on %s', (database) => {
  test('a result climbs two levels by itself', async () => {
    const passOn = (next: ReturnType<typeof hire>) => (seen: any) =>
      [next, WAIT][seen.step] ?? say(`Heard: ${/\d+ is the last/.exec(seen.allText)}`);
    const headcount = await startEngine({
      database,
      script: cast({
        lead: passOn(hire('middle', { pattern: 'manager' })),
        middle: passOn(hire('counter')),
        counter: [{ ...say('10 is the last'), delayMs: 300 }],
      }),
    });
    const run = await headcount.run(MANAGED);
    expect(run).toMatchObject({ status: 'done', report: 'Heard: 10 is the last' });
    expect(linesOf(run, 'finished')).toEqual([
      'counter finished middle',
      'middle finished lead',
      'lead finished owner',
    ]);
    expect(run.agents.map(({ manager, status }) => [manager, status])).toEqual([
      [null, 'idle'],
      ['lead', 'idle'],
      ['middle', 'idle'],
    ]);
    for (const { handle, spentUsd } of run.agents) {
      expect(spentUsd).toBe(
        headcount.requestsOf(handle).reduce((sum, seen) => sum + seen.costNanos, 0) / 1e9,
      );
    }
  });

  test('20 workers that finish together wake their manager at most 3 times, and then nobody calls a model', async () => {
    const handles = Array.from({ length: 20 }, (_, n) => `w${n}`);
    const go = latch();
    const headcount = await startEngine({
      database,
      script: cast({
        lead: [together(...handles.map((handle) => hire(handle))), WAIT],
        '*': (seen) =>
          go.opened.then(() => ({ ...say('Found it.'), delayMs: 20 * handles.indexOf(handleOf(seen)!) })),
      }),
    });
    const { id } = await headcount.start(MANAGED);
    await eventually(() => expect(headcount.simulator.requests).toHaveLength(22));
    expect(agentIn(await headcount.show(id), 'lead').status).not.toBe('idle');
    go.open();

    expect((await headcount.settled(id)).status).toBe('done');
    const wakes = headcount.requestsOf('lead').slice(2);
    expect(wakes.length).toBeLessThanOrEqual(3);
    expect(timesIn(wakes.at(-1)!.allText, 'Found it.')).toBe(20);
    const calls = headcount.simulator.requests.length;
    await sleep(500);
    expect([headcount.simulator.requests.length, await headcount.engine.hasWork()]).toEqual([calls, false]);
  });
});

test('a team outlives its run: an idle worker takes its next job under a new card, on the branch as it is now', async () => {
  const headcount = await startEngine({
    script: cast({
      lead: [hire('w'), WAIT, use('bring_in', { handle: 'w' })],
      w: [
        { ...write('one.txt', '1'), delayMs: 300 },
        say('First report.'),
        bash('cat later.txt > two.txt'),
        say('Second report.'),
      ],
    }),
  });
  const repo = brokenRepository();
  const first = await headcount.approve(await headcount.run({ ...MANAGED, repo }), 'merge');
  writeFiles(repo, { 'later.txt': 'days later' });
  git(repo, 'add', '-A');
  git(repo, 'commit', '-m', 'Later');
  await headcount.restart();

  const calls = headcount.simulator.requests.length;
  const proposed = await headcount.owner.send({ runId: first.id, handle: 'w', text: 'Next job' });
  expect([proposed.id === first.id, headcount.simulator.requests.length]).toEqual([false, calls]);
  const second = await headcount.approve(await headcount.approve(proposed, 'plan'), 'merge');
  expect(headcount.requestsOf('w').at(-1)!.allText).toMatch(/First report.*Next job/s);
  expect(contentOf(repo, 'two.txt')).toBe('days later');

  const team = await headcount.owner.team({ teamId: first.teamId });
  expect(team.runs.map(({ id }) => id)).toEqual([second.id, first.id]);
  expect(team.spentUsd).toBe(headcount.simulator.billUsd());
  expect(team.members[1]).toMatchObject({ handle: 'w', status: 'idle', lastReport: 'Second report.' });
  expect(team.members[1]!.spentUsd).toBeCloseTo(agentIn(first, 'w').spentUsd + second.spentUsd, 9);
  expect(await headcount.owner.teams({})).toMatchObject([
    { id: first.teamId, memberCount: 2, lastRunId: second.id },
  ]);
});
