import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { say, use } from '@/simulator/moves';
import { agentIn, cast, DATABASES, eventually, handleOf, openCard, startEngine } from '../support/engine';
import { latch } from '../support/installation';
import { git, writeFiles } from '../support/repository';
import {
  bash,
  brokenRepository,
  contentOf,
  direct,
  FIXED,
  hire,
  linesOf,
  MANAGED,
  REFEREE,
  timesIn,
  together,
  write,
} from './fixtures';

const WAIT = say('Waiting.');
const ask = (question: string) => use('ask', { question, options: ['red', 'blue'], recommendation: 'red' });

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

describe('hires', () => {
  const asksFirst = { ...MANAGED, hires: 'ask' } as const;

  test('a hire waits for its card, and starts from the prompt as typed', async () => {
    const prompt = 'Find {{it}} & say <where>.';
    const headcount = await startEngine({
      script: cast({ lead: [hire('flaky', { prompt, budget: 0.4 }), WAIT] }),
    });
    const run = await headcount.run(asksFirst);
    expect(openCard(run, 'hire').title).toMatch(/^@lead wants to start @flaky: .*up to \$0\.40/);
    expect([run.status, headcount.requestsOf('flaky')]).toEqual(['waiting', []]);

    expect((await headcount.approve(run, 'hire')).status).toBe('done');
    expect(headcount.requestsOf('flaky')[0]!.firstText).toContain(prompt);
  });

  test('a denied hire wakes its manager with the reason, once', async () => {
    const headcount = await startEngine({ script: cast({ lead: [hire('flaky'), WAIT] }) });
    const run = await headcount.deny(await headcount.run(asksFirst), 'hire', 'Do it yourself');
    expect(run).toMatchObject({ status: 'done', agents: [{ handle: 'lead' }] });
    expect(timesIn(headcount.simulator.requests.at(-1)!.allText, 'Do it yourself')).toBe(1);
  });

  test('switching to auto starts the hires that wait, and later ones need no card', async () => {
    const headcount = await startEngine({
      script: cast({ lead: [hire('first'), WAIT, hire('second'), WAIT] }),
    });
    const { id, teamId } = await headcount.run(asksFirst);
    await headcount.owner.setHires({ teamId, hires: 'auto' });
    const run = await headcount.settled(id);
    expect([run.status, run.agents.length]).toEqual(['done', 3]);
    expect(run.cards.filter(({ kind }) => kind === 'hire')).toHaveLength(1);
  });

  test.each([
    [{ handle: 'lead' }, 'already on the team'],
    [{ handle: 'owner' }, 'reserved'],
    [{ handle: '../up' }, 'letters, digits'],
    [{ model: 'claude-unpriced' }, 'Unknown model'],
    [{ pattern: 'market' }, 'needs a referee'],
    [{ budget: -1 }, 'at budget'],
  ])('a hire with %j is refused with the cause, and hires nobody', async (input, cause) => {
    const headcount = await startEngine({ script: cast({ lead: [hire('w', input)] }) });
    const run = await headcount.run(MANAGED);
    expect(headcount.simulator.requests[1]!.lastText).toContain(cause);
    expect([run.status, run.agents.length]).toEqual(['done', 1]);
  });

  test('a hire’s own referee is rerun before its manager hears, and makes a row', async () => {
    const headcount = await startEngine({
      script: cast({ lead: [hire('w', { referee: REFEREE }), WAIT], w: [say('Fixed it, trust me.')] }),
    });
    const run = await headcount.run({ ...MANAGED, repo: brokenRepository() });
    expect(linesOf(run, 'failed')).toEqual(['w failed lead']);
    expect(headcount.requestsOf('lead').at(-1)!.allText).toContain(
      'failed before the work and failed after it',
    );
    expect(await headcount.rows()).toMatchObject([{ pattern: 'solo', success: false }]);
  });
});

describe('work between checkouts', () => {
  test('a manager reads a diff and brings it in, and never sees the transcript', async () => {
    const headcount = await startEngine({
      script: cast({
        lead: [
          hire('w'),
          WAIT,
          bash('cat sum.js'),
          use('read_diff', { handle: 'w' }),
          use('bring_in', { handle: 'w' }),
        ],
        w: [{ ...write('sum.js', FIXED), text: 'private musing', delayMs: 300 }, say('Fixed.')],
      }),
    });
    const run = await headcount.run({ ...MANAGED, repo: brokenRepository(), referee: REFEREE });
    const [, , , own, diff, last] = headcount.requestsOf('lead');
    expect(own!.lastText).toContain('a - b');
    expect(diff!.lastText).toContain(`+${FIXED}`);
    expect(last!.allText).not.toContain('private musing');
    expect(run.outcome).toBe('pass');
  });

  test('a conflict is sent back with the manager’s work merged in', async () => {
    const headcount = await startEngine({
      script: cast({
        lead: [
          together(hire('w'), write('a.txt', 'lead\n')),
          WAIT,
          use('bring_in', { handle: 'w', on_conflict: 'send_back' }),
          WAIT,
          use('bring_in', { handle: 'w' }),
        ],
        w: [
          { ...write('a.txt', 'worker\n'), delayMs: 1000 },
          say('Done.'),
          bash('cat a.txt'),
          write('a.txt', 'both\n'),
        ],
      }),
    });
    const repo = brokenRepository({ 'a.txt': 'base\n' });
    await headcount.approve(await headcount.run({ ...MANAGED, repo }), 'merge');
    expect(headcount.requestsOf('w')[3]!.lastText).toMatch(/<<<<<<<.*worker.*=======.*lead/s);
    expect(contentOf(repo, 'a.txt')).toBe('both\n');
  });
});

describe('steering', () => {
  test('a directive starts a new turn in the same conversation, and a note wakes nobody', async () => {
    const headcount = await startEngine({
      script: cast({
        lead: [
          hire('w'),
          WAIT,
          use('send', { to: 'w', text: 'By the way', kind: 'note' }),
          ask('Go on?'),
          WAIT,
          direct('w', 'Next suite'),
          WAIT,
        ],
        w: [
          { ...say('First suite written.'), delayMs: 300 },
          { ...say('Second suite written.'), delayMs: 300 },
        ],
      }),
    });
    const asked = await headcount.run(MANAGED);
    expect(headcount.requestsOf('w')).toHaveLength(1);

    const run = await headcount.approve(asked, 'question');
    expect(headcount.requestsOf('w')[1]!.allText).toMatch(/First suite written.*By the way.*Next suite/s);
    expect(linesOf(run, 'finished')).toEqual(['w finished lead', 'w finished lead', 'lead finished owner']);
  });

  test('a directive sent the moment that the plan is approved reaches the lead', async () => {
    const headcount = await startEngine({ script: () => ({ ...say('Done.'), delayMs: 1000 }) });
    const { id } = await headcount.start({ repo: brokenRepository(), referee: REFEREE });
    await headcount.owner.send({ runId: id, handle: 'lead', text: 'Be quick' });
    await eventually(() => expect(headcount.simulator.requests.at(-1)!.allText).toContain('Be quick'));
  });

  test('a directive that arrives during a last reply is not lost', async () => {
    const go = latch();
    const headcount = await startEngine({ script: ({ step }) => go.opened.then(() => say(`Reply ${step}`)) });
    const { id } = await headcount.start();
    await eventually(() => expect(headcount.simulator.requests).toHaveLength(1));
    await headcount.owner.send({ runId: id, handle: 'lead', text: 'One more thing' });
    go.open();
    const run = await headcount.settled(id);
    expect([run.report, linesOf(run, 'finished').length]).toEqual(['Reply 1', 1]);
    expect(headcount.simulator.requests[1]!.lastText).toContain('One more thing');
  });

  test('a directive to a worker withdraws the merge card, and its result climbs to a fresh one', async () => {
    const bringIn = use('bring_in', { handle: 'w' });
    const headcount = await startEngine({
      script: cast({
        lead: [hire('w'), WAIT, bringIn, say('Done.'), bringIn],
        w: [{ ...write('one.txt', '1'), delayMs: 300 }, say('One.'), write('two.txt', '2')],
      }),
    });
    const first = await headcount.run({ ...MANAGED, repo: brokenRepository() });
    await headcount.owner.send({ runId: first.id, handle: 'w', text: 'Add another' });
    await expect(headcount.approve(first, 'merge')).rejects.toThrow('withdrawn');
    expect(openCard(await headcount.settled(first.id), 'merge').detail).toMatchObject({
      files: [{ path: 'one.txt' }, { path: 'two.txt' }],
    });
  });

  test('stop ends one turn and its command; the others go on, and the worker can be directed again', async () => {
    const headcount = await startEngine({
      script: cast({
        lead: (seen) =>
          [together(hire('slow'), hire('other')), WAIT][seen.step] ??
          (/@slow stopped/.test(seen.lastText) ? direct('slow', 'Look') : WAIT),
        slow: [bash('echo kept > file; sleep 600'), bash('cat file')],
      }),
    });
    const { id } = await headcount.start(MANAGED);
    await eventually(async () =>
      expect((await headcount.owner.diff({ runId: id, handle: 'slow' })).patch).toContain('+kept'),
    );
    await headcount.owner.stop({ runId: id, handle: 'slow' });

    const run = await headcount.settled(id);
    expect(linesOf(run, 'stopped', 'finished').filter((line) => line.startsWith('slow'))).toEqual([
      'slow stopped lead',
      'slow finished lead',
    ]);
    const [, again, last] = headcount.requestsOf('slow');
    expect([again!.lastText, last!.lastText]).toEqual([expect.stringContaining('interrupted'), 'kept\n']);
    expect(run.status).toBe('done');
  });

  test('a stopped run stays stopped across a restart, keeps its files, and writes no row', async () => {
    const headcount = await startEngine({
      database: 'embedded',
      script: cast({ lead: [write('sum.js', FIXED), bash('sleep 600')] }),
    });
    const { id } = await headcount.start({ repo: brokenRepository(), referee: REFEREE });
    await eventually(async () =>
      expect(agentIn(await headcount.show(id), 'lead').activity).toContain('sleep'),
    );
    await headcount.owner.send({ runId: id, handle: 'lead', text: 'Never read' });
    await headcount.owner.stop({ runId: id });
    await headcount.restart();
    await eventually(async () => expect(await headcount.engine.hasWork()).toBe(false));

    expect(await headcount.show(id)).toMatchObject({
      status: 'stopped',
      outcome: null,
      reservedUsd: 0,
      canOfferMerge: true,
    });
    expect((await headcount.owner.diff({ runId: id })).patch).toContain(`+${FIXED}`);
    expect([headcount.simulator.requests.length, await headcount.rows()]).toEqual([2, []]);
  });

  test('two agents that thank each other for ever become a card', async () => {
    const thanks = (to: string) => (seen: any) =>
      seen.lastText.startsWith('Sent to') ? say('Done.') : direct(to, 'Thank you!');
    const headcount = await startEngine({
      script: cast({ lead: (seen) => (seen.step === 0 ? hire('w') : thanks('w')(seen)), w: thanks('lead') }),
    });
    let run = await headcount.run(MANAGED);
    expect(linesOf(run, 'directive')).toHaveLength(8);
    while (run.status === 'waiting') run = await headcount.deny(run, 'loop');
    expect(linesOf(run, 'directive')).toHaveLength(8);
  });
});

describe('questions', () => {
  test('a manager answers its worker, and the owner gets no card', async () => {
    const headcount = await startEngine({
      script: cast({
        lead: (seen) =>
          seen.step === 0 ? hire('w') : seen.lastText.includes('@w asks') ? direct('w', 'Take blue') : WAIT,
        w: [ask('Which colour?'), WAIT],
      }),
    });
    const run = await headcount.run(MANAGED);
    expect(run).toMatchObject({ status: 'done', cards: [{ kind: 'plan' }] });
    expect(timesIn(headcount.requestsOf('w').at(-1)!.allText, 'Take blue')).toBe(1);
  });

  test('a question that a manager leaves goes to the owner, whose answer reaches the asker once', async () => {
    const headcount = await startEngine({
      script: cast({ lead: [hire('w'), WAIT], w: [ask('Which colour?'), WAIT] }),
    });
    const asked = await headcount.run(MANAGED);
    expect(openCard(asked, 'question')).toMatchObject({
      asker: 'w',
      recommendation: 'red',
      detail: { options: ['red', 'blue'] },
    });
    expect((await headcount.approve(asked, 'question', { answer: 'Mauve' })).status).toBe('done');
    expect(timesIn(headcount.requestsOf('w').at(-1)!.allText, 'Mauve')).toBe(1);
  });

  test('an answer given mid-turn is read at the next step, and a denial carries its reason', async () => {
    const go = latch();
    const headcount = await startEngine({
      script: ({ step }) => (step === 0 ? ask('Which colour?') : go.opened.then(() => say('Done.'))),
    });
    const { id } = await headcount.start();
    await eventually(() => expect(headcount.simulator.requests).toHaveLength(2));
    await headcount.owner.deny({
      cardId: openCard(await headcount.show(id), 'question').id,
      reason: 'No paint',
    });
    go.open();
    await headcount.settled(id);
    expect(timesIn(headcount.simulator.requests[2]!.allText, 'No paint')).toBe(1);
  });

  test('a question whose asker has failed is withdrawn, and does not follow it into its next job', async () => {
    const headcount = await startEngine({
      script: cast({ lead: [ask('Which colour?'), { text: 'No.', stopReason: 'refusal' }] }),
    });
    const failed = await headcount.run();
    const next = await headcount.owner.send({ runId: failed.id, handle: 'lead', text: 'Something else.' });
    expect([failed.status, (await headcount.approve(next, 'plan')).status]).toEqual(['failed', 'done']);
  });

  test('open cards are listed most urgent first', async () => {
    const headcount = await startEngine({
      script: cast({ lead: [together(hire('w'), ask('Which colour?')), WAIT] }),
    });
    await headcount.run({ ...MANAGED, hires: 'ask' });
    expect((await headcount.owner.cards({})).map(({ kind }) => kind)).toEqual(['question', 'hire']);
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

describe('long conversations', () => {
  test('compaction keeps the need, the roster, the open cards and the lease', async () => {
    const go = latch();
    const headcount = await startEngine({
      script: cast({
        lead: (seen) => {
          if (seen.lastText.includes('replaced by your summary')) return say('My own summary.');
          if (seen.firstText.includes('compacted')) return WAIT;
          return (
            [hire('kept'), ask('Which colour?')][seen.step] ?? {
              ...use('send', { to: 'owner', text: 'x' }),
              text: 'word '.repeat(9000),
            }
          );
        },
        kept: () => go.opened.then(() => say('Done.')),
      }),
    });
    await headcount.start({ ...MANAGED, need: 'The original need.' });
    const after = await eventually(
      () =>
        headcount.requestsOf('lead').find((seen) => seen.firstText.includes('compacted')) ?? Promise.reject(),
    );
    expect(after.step).toBe(0);
    expect(after.firstText).toMatch(
      /^The original need\..*\$1\d\.\d\d of your budget.*@kept: working.*Which colour\?.*My own summary\./s,
    );
    go.open();
  });

  test('a conversation that the provider finds too long is compacted, not lost', async () => {
    const headcount = await startEngine({
      script: (seen) =>
        seen.firstText.includes('compacted')
          ? say('Done.')
          : seen.step < 2
            ? bash(`echo step-$((${seen.step}))`)
            : { fault: 'too-long' },
    });
    expect((await headcount.run()).status).toBe('done');
    expect(headcount.simulator.requests.at(-1)!.firstText).toContain('step-1');
  });
});
