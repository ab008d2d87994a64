import { describe, expect, test } from 'vitest';
import { say, use } from '@/simulator/moves';
import { cast, openCard, startEngine } from '../support/engine';
import {
  bash,
  brokenRepository,
  contentOf,
  FIXED,
  hire,
  linesOf,
  MANAGED,
  REFEREE,
  timesIn,
  together,
  WAIT,
  write,
} from './fixtures';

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

  test('null stands for a field that is left out', async () => {
    const blanks = { prompt: null, care: null, budget: null, seed: { model: null } };
    const headcount = await startEngine({ script: cast({ lead: [hire('w', blanks), WAIT] }) });
    expect(linesOf(await headcount.run(MANAGED), 'finished')).toContain('w finished lead');
  });

  test('a hire’s own referee is rerun before its manager hears, and makes a row', async () => {
    const headcount = await startEngine({
      script: cast({ lead: [hire('w', { referee: REFEREE }), WAIT], w: [say('Fixed it, trust me.')] }),
    });
    const run = await headcount.run({ ...MANAGED, repo: brokenRepository() });
    expect(linesOf(run, 'failed')).toEqual(['w failed lead']);
    expect(headcount.requestsOf('lead').at(-1)!.allText).toContain(
      'the referee fails: AssertionError [ERR_ASSERTION]: -1 == 5',
    );
    expect(await headcount.rows()).toMatchObject([{ pattern: 'solo', success: false, refereeBy: 'agent' }]);
  });

  test.each(['the tests pass', 'no such\0command'])(
    'a hire whose referee is %j goes back to its manager, who can hire again on new terms',
    async (referee) => {
      const headcount = await startEngine({
        script: cast({
          lead: ({ step, allText }) => {
            if (step === 0) return hire('w', { referee, budget: 5 });
            const mustRehire = allText.includes('@w was not hired') && timesIn(allText, 'Started @w') === 1;
            return mustRehire ? hire('w', { budget: 1 }) : WAIT;
          },
        }),
      });
      const run = await headcount.run(MANAGED);
      expect([run.status, linesOf(run, 'finished')]).toEqual([
        'done',
        ['w finished lead', 'lead finished owner'],
      ]);
      expect(timesIn(headcount.requestsOf('lead').at(-1)!.allText, '@w was not hired')).toBe(1);
      expect(headcount.requestsOf('w')[0]!.firstText).toContain('$1.00');
    },
  );

  test('a broken set-up holds the run, and is not blamed on a hire’s referee', async () => {
    const headcount = await startEngine({ script: cast({ lead: [hire('w', { referee: REFEREE }), WAIT] }) });
    const run = await headcount.run({
      ...MANAGED,
      repo: brokenRepository(),
      setup: 'echo no registry; exit 1',
    });
    expect([run.status, openCard(run, 'retry').title]).toEqual([
      'held',
      expect.stringContaining('no registry'),
    ]);
    expect(headcount.requestsOf('lead').at(-1)!.allText).not.toContain('was not hired');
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
