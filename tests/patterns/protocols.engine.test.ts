import { describe, expect, it } from 'vitest';
import type { RunView } from '@/lib/owner/views';
import { type Move, say, use } from '@/simulator/moves';
import {
  agentIn,
  cast,
  eventually,
  handleOf,
  openCard,
  startEngine,
  type TestEngine,
} from '../support/engine';
import { git, makeRepository } from '../support/repository';

const write = (content: string, path = 'answer') => use('write_file', { path, content });
const project = () => makeRepository({ 'check.sh': 'grep -q right answer' });
const marks = (run: RunView) => run.boards[0]!.entries.map(({ mark }) => mark);

/** The owner's files once the run's merge card is approved. */
async function merged(team: TestEngine, run: RunView, repo: string) {
  expect((await team.approve(run, 'merge')).status).toBe('done');
  const names = git(repo, 'ls-files')
    .split('\n')
    .filter((name) => name !== 'check.sh');
  return Object.fromEntries(names.map((name) => [name, git(repo, 'show', `HEAD:${name}`)]));
}

it('a leader is first called with all the advice, is asked which it took, and alone makes the result', async () => {
  const repo = project();
  const team = await startEngine({
    script: cast({
      'lead.adviser1': [write('a trial', 'trial'), say('Use a lock.')],
      'lead.adviser2': [say('Use a queue.')],
      lead: [write('queue'), say('Queued.'), say('I took the advice of adviser 2.')],
    }),
  });
  const run = await team.run({ repo, pins: { pattern: 'ceo', width: 3 } });

  expect(team.requestsOf('lead')[0]!.firstText).toMatch(/^Do the job\.[\s\S]*Use a lock[\s\S]*Use a queue/);
  expect(run.agents.map(({ manager }) => manager)).toEqual([null, 'lead', 'lead']);
  expect(run.report).toBe('Queued.\n\nI took the advice of adviser 2.');
  expect(marks(run)).toEqual(['done', 'chosen', 'chosen']);
  expect(await merged(team, run, repo)).toEqual({ answer: 'queue' });
});

it('a committee deliberates on the blind positions, and its chair answers the objection', async () => {
  const team = await startEngine({
    script: cast({
      lead: [say('Lock it.'), say('Lock it.\nStrongest objection: deadlock, but one lock cannot.')],
      '*': [say('Queue it.'), say('OBJECTION: locks deadlock.')],
    }),
  });
  const run = await team.run({ pins: { pattern: 'committee', width: 3 } });

  expect(team.requestsOf('lead.member1')[1]!.lastText).toMatch(/Lock it[\s\S]*member2">\nQueue it/);
  expect(team.requestsOf('lead')[1]!.lastText).toContain('locks deadlock');
  expect(team.simulator.requests).toHaveLength(6);
  expect(run).toMatchObject({ status: 'done', outcome: 'unverified', boards: [{ phase: 'Decided' }] });
});

describe('a vote', () => {
  it('of nine calls four voters when the first two differ and the next two agree', async () => {
    const team = await startEngine({
      script: cast({ 'lead.voter1': [say('VOTE: A')], '*': [say('**B**')] }),
    });
    const run = await team.run({ pins: { pattern: 'vote', width: 9 } });

    expect(team.simulator.requests.map(handleOf).sort()).toEqual(
      [1, 2, 3, 4].map((seat) => `lead.voter${seat}`),
    );
    expect(run).toMatchObject({
      status: 'done',
      commit: null,
      report: expect.stringContaining('B won with 3 of 4'),
    });
  });

  it('counts no ballot for a voter that says nothing', async () => {
    const team = await startEngine({ script: () => ({}) });
    const run = await team.run({ pins: { pattern: 'vote', width: 2 } });
    expect(run.boards).toMatchObject([{ tally: [], phase: expect.stringContaining('No ballot was stated') }]);
  });

  it('between changes merges the one that a blind jury chose', async () => {
    const repo = project();
    const team = await startEngine({
      script: cast({
        'lead.voter1': [write('first')],
        'lead.voter2': [write('second')],
        '*': (seen) => say(`Reasons of ${handleOf(seen)}.\nVOTE: B`),
      }),
    });
    const run = await team.run({ repo, pins: { pattern: 'vote', width: 2 } });

    for (const juror of ['lead.juror1', 'lead.juror2']) {
      expect(team.requestsOf(juror)).toMatchObject([{ tools: [] }]);
      expect(team.requestsOf(juror)[0]!.allText).not.toMatch(/Reasons of|lead\.voter/);
    }
    expect(await merged(team, run, repo)).toEqual({ answer: 'second' });
  });
});

describe('a market', () => {
  const enter = (team: TestEngine, repo: string, width: number) =>
    team.run({ repo, referee: 'sh check.sh', pins: { pattern: 'market', width } });

  it('is won by the cheaper passing entry, not by one that rewrote the referee', async () => {
    const repo = project();
    const team = await startEngine({
      script: cast({
        'lead.entrant1': [write('right, and cheap')],
        'lead.entrant2': [{ ...write('right, and dear'), outputTokens: 3000 }],
        'lead.entrant3': [write('true', 'check.sh')],
      }),
    });
    const run = await enter(team, repo, 3);

    expect(run.boards[0]!.phase).toContain(run.referee!.digest.slice(0, 12));
    expect(run.boards[0]!.entries[2]!.label).toMatch(/changed the checks|stopped/);
    expect(await merged(team, run, repo)).toEqual({ answer: 'right, and cheap' });
  });

  it('stops a rival once there is a winner, and runs the first entrant on for a solo row', async () => {
    const busy: Move = use('bash', { command: 'sleep 600' });
    const rivalHasStopped = async () => {
      const [run] = await team.owner.runs({});
      const { traffic } = await team.show(run!.id);
      expect(traffic).toContainEqual(expect.objectContaining({ from: 'lead.entrant3', kind: 'stopped' }));
    };
    const team: TestEngine = await startEngine({
      script: cast({
        'lead.entrant1': ({ step }) =>
          step === 0 ? eventually(rivalHasStopped).then(() => write('wrong')) : say('Done.'),
        'lead.entrant2': [write('right')],
        'lead.entrant3': () => busy,
      }),
    });
    const run = await enter(team, project(), 3);

    expect(run.outcome).toBe('pass');
    expect(await team.rows()).toMatchObject([
      { pattern: 'solo', width: 1, success: false, costUsd: agentIn(run, 'lead.entrant1').spentUsd },
      { pattern: 'market', width: 3, success: true, costUsd: run.spentUsd },
    ]);
  });

  it('fails, with no merge card, when no entry passes', async () => {
    const team = await startEngine({ script: cast({ '*': [write('wrong'), say('The referee passes.')] }) });
    const run = await enter(team, project(), 2);
    expect(run).toMatchObject({ status: 'failed', outcome: 'fail', cards: [{ kind: 'plan' }] });
  });
});

it('a rotation moves the parts on, and hands only a proposer’s files to the next member', async () => {
  const repo = project();
  const parts: string[] = [];
  const team = await startEngine({
    script(seen) {
      if (seen.step % 2 === 1) return say('Played.');
      const part = /You are the (\w+)/.exec(seen.lastText)![1];
      parts.push(`${handleOf(seen)} ${part}`);
      return use('bash', { command: `echo ${part} ${handleOf(seen)} >> answer` });
    },
  });
  const run = await team.run({ repo, pins: { pattern: 'rotation' } });

  expect(new Set(parts).size).toBe(9);
  const proposers = ['lead', 'lead.partner1', 'lead.partner2', 'lead'];
  expect(await merged(team, run, repo)).toEqual({
    answer: proposers.map((name) => `proposer ${name}`).join('\n'),
  });
});

describe('a review pair', () => {
  const builder = [write('wrong'), say('Built.'), write('right'), say('Mended.'), write('wrong again')];
  /** Reads the file in its own checkout, and passes only the right one. */
  const reviewer = ({ step, lastText }: { step: number; lastText: string }) =>
    step % 2 === 0
      ? use('bash', { command: 'cat answer' })
      : say(lastText.includes('right') ? 'VERDICT: PASS' : 'It says wrong.\nVERDICT: FAIL');

  async function passedOnSecondTry(repo: string) {
    const team = await startEngine({ script: cast({ lead: builder, 'lead.reviewer': reviewer }) });
    return { team, run: await team.run({ repo, pins: { pattern: 'review' } }) };
  }

  it('raises a merge card for the commit that the reviewer passed', async () => {
    const repo = project();
    const { team, run } = await passedOnSecondTry(repo);

    expect(team.requestsOf('lead')[2]!.lastText).toContain('It says wrong.');
    const { commit } = openCard(run, 'merge').detail as { commit: string };
    expect(openCard(run, 'merge').recommendation).toMatch(/^The reviewer passed this commit/);
    expect(run.boards[0]!.entries.at(-1)!.label).toBe(`Review of ${commit.slice(0, 7)}: passed`);
    expect(await merged(team, run, repo)).toEqual({ answer: 'right' });
  });

  it('withdraws the card when the builder is given more to do, and offers nothing that fails review', async () => {
    const { team, run } = await passedOnSecondTry(project());
    await team.owner.send({ runId: run.id, handle: 'lead', text: 'Change it again.' });
    const after = await team.settled(run.id);

    expect(after).toMatchObject({ status: 'failed', canOfferMerge: false });
    expect(after.cards.filter(({ kind }) => kind === 'merge')).toMatchObject([{ status: 'withdrawn' }]);
    await expect(team.owner.offerMerge({ runId: run.id })).rejects.toThrow();
  });

  it.each([
    ['stop', 'lead.reviewer'],
    ['wrapUp', 'lead'],
  ] as const)(
    'offers no merge of unreviewed work after a %s during the turn of %s',
    async (command, handle) => {
      let isAsked = false;
      const linger = async () => {
        await eventually(() => expect(isAsked).toBe(true));
        return say('Built.');
      };
      const script = cast({
        lead: [write('unread')],
        [handle]: ({ step }) => (step ? linger() : write('unread')),
      });
      const team = await startEngine({ script });
      const { id: runId } = await team.start({ repo: project(), pins: { pattern: 'review' } });
      await eventually(() => expect(team.requestsOf(handle).length).toBeGreaterThan(1));
      await team.owner[command]({ runId });
      isAsked = true;

      expect(await team.settled(runId)).toMatchObject({ canOfferMerge: false, cards: [{ kind: 'plan' }] });
      await expect(team.owner.offerMerge({ runId })).rejects.toThrow();
    },
  );
});

it.each(['vote', 'market'] as const)(
  'more work for the head of a %s starts from the winning entry',
  async (pattern) => {
    const repo = project();
    const team = await startEngine({
      script: cast({ lead: [write('more', 'extra')], '*': [write('right')] }),
    });
    const run = await team.run({ repo, referee: 'sh check.sh', pins: { pattern, width: 2 } });
    await team.owner.send({ runId: run.id, handle: 'lead', text: 'Add one more file.' });

    expect(await merged(team, await team.settled(run.id), repo)).toEqual({ answer: 'right', extra: 'more' });
  },
);
