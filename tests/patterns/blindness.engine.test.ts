import { expect, it } from 'vitest';
import { say, use } from '@/simulator/moves';
import type { Seen } from '@/simulator/simulator';
import { eventually, handleOf, startEngine, type TestEngine } from '../support/engine';
import { makeRepository } from '../support/repository';

const BLIND_STEPS = 3;
const TOOLS_THAT_REACH_OTHERS = ['send', 'ask', 'hire', 'read_diff', 'bring_in', 'stop'];

const secretsIn = (text: string) => [...new Set(text.match(/(?<=secret-of-)lead(?:\.[a-z]+\d)?/g))].sort();

/** Reads every git object, and every file within reach where a checkout could be. */
const search = (home: string) =>
  `git cat-file --batch-all-objects --batch | grep -ao 'secret-of-.*' | sed 's/^/object /'
   grep -rhao 'secret-of-[a-z.0-9]*' . /tmp ${home} 2>/dev/null | sed 's/^/file /'`;

it.each([
  { pattern: 'ceo', blind: ['lead.adviser1', 'lead.adviser2'], reader: 'lead' },
  { pattern: 'committee', blind: ['lead.member1', 'lead', 'lead.member2'], reader: 'lead' },
  { pattern: 'vote', blind: ['lead.voter1', 'lead.voter2', 'lead.voter3'], reader: 'lead.juror1' },
  { pattern: 'market', blind: ['lead.entrant1', 'lead.entrant2', 'lead.entrant3'], reader: 'lead.judge' },
] as const)(
  'in a $pattern, a blind member finds nothing of the others in its messages, files or git objects',
  async ({ pattern, blind, reader }) => {
    const firstHasReported = async () => {
      const [run] = await team.owner.runs({});
      const { traffic } = await team.show(run!.id);
      expect(traffic).toContainEqual(expect.objectContaining({ from: blind[0], kind: 'finished' }));
    };
    const script = async (seen: Seen) => {
      const handle = handleOf(seen)!;
      if (!blind.includes(handle as never) || seen.step >= BLIND_STEPS) return say('VOTE: A');
      // The mark survives the removal of handles from unsigned entries.
      const secret = `secret-of-${handle} mark-${blind.indexOf(handle as never)}`;
      if (seen.step === 0)
        return use('bash', { command: `echo ${secret} | tee /tmp/mine > mine && git add mine` });
      if (seen.step === 2) return say(`My report holds ${secret}.`);
      // By then the first member's work is in the team's store, and its report in Traffic.
      if (handle !== blind[0]) await eventually(firstHasReported);
      return use('bash', { command: search(team.home) });
    };
    const team: TestEngine = await startEngine({ script });
    await team.run({
      repo: makeRepository({ 'README.md': 'A project.' }),
      pins: { pattern, width: 3 },
      ...(pattern === 'market' && { judge: 'The best.' }),
    });

    for (const handle of blind) {
      const requests = team.requestsOf(handle).slice(0, BLIND_STEPS);
      expect(requests.at(-1)!.lastText).toContain(`object secret-of-${handle}`);
      expect(requests.at(-1)!.lastText).toContain(`file secret-of-${handle}`);
      expect(secretsIn(JSON.stringify(requests.map(({ body }) => body)))).toEqual([handle]);
      if (handle !== 'lead')
        expect(requests[0]!.tools.filter((tool) => TOOLS_THAT_REACH_OTHERS.includes(tool))).toEqual([]);
    }
    const decider = team.requestsOf(reader).at(-1)!;
    for (const index of blind.keys()) expect(decider.allText).toContain(`mark-${index}`);
  },
);

it('shows no entrant the holdout, or what the referee printed', async () => {
  const look = use('bash', {
    command:
      'cat hidden/*; git log -p --all; git cat-file --batch-all-objects --batch | grep -a .; echo 4 > guess',
  });
  const team = await startEngine({ script: ({ step }) => (step === 0 ? look : say('Entered.')) });
  const run = await team.run({
    repo: makeRepository({
      'README.md': 'Public knowledge.',
      'hidden/check.sh': 'echo the-hidden-number; test "$(cat guess)" = 4',
    }),
    referee: 'sh hidden/check.sh',
    holdout: ['hidden/**'],
    pins: { pattern: 'market', width: 2 },
  });

  expect(run.referee?.after).toMatchObject({
    result: 'pass',
    output: expect.stringContaining('the-hidden-number'),
  });
  expect(team.requestsOf('lead.entrant1').at(-1)!.lastText).toContain('Public knowledge.');
  for (const seen of team.simulator.requests) expect(seen.allText).not.toContain('the-hidden-number');
  expect((await team.owner.diff({ runId: run.id })).files.map(({ path }) => path)).toEqual(['guess']);
});
