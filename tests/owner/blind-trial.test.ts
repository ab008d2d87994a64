import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import type { Event } from '@/lib/core/event';
import { isProblem } from '@/lib/core/problem';
import type { CommandName } from '@/lib/owner/api';
import { COMMANDS } from '@/lib/owner/commands';
import { say, use } from '@/simulator/moves';
import { write } from '../engine/fixtures';
import { cast, eventually, HAIKU, openCard, startEngine, type TestEngine } from '../support/engine';
import { serve } from '../support/http';
import { makeRepository } from '../support/repository';

const QUERIES = Object.entries(COMMANDS).filter(([, { kind }]) => kind === 'query');
const WORK = /plums|pears/i;
const MEMBER = /side\d|voter/;

/** The planned shape is the first side, and a solo the second. */
async function startTrial(engine: TestEngine, pattern: 'vote' | 'ceo' | 'committee') {
  const repo = makeRepository({ 'fruit.txt': 'none\n' });
  const pins = { pattern, model: HAIKU, width: 2 };
  const planned = await engine.owner.submit({ need: 'Pick a fruit.', taskType: 'pick', pins, repo });
  return { repo, run: await engine.approve(planned, 'plan', { answer: 'trial' }) };
}

/** Asks every query with every input that could reach the run. A query that no input suits fails the test. */
async function askEverything({ owner }: TestEngine, known: object) {
  const variations = [
    {},
    ...['lead', 'lead.side1', 'lead.side1.voter1', 'lead.side2'].map((handle) => ({ handle })),
    ...['plums', 'pears', 'voter'].map((words) => ({ text: words, query: words })),
    ...[1, 2, 3, 5, 8].map((afterSeq) => ({ afterSeq })),
  ];
  const answers: Record<string, string> = {};
  for (const [name, { input }] of QUERIES) {
    const inputs = variations
      .map((more) => ({ ...known, ...more }))
      .filter((each) => input.safeParse(each).success);
    expect(inputs, name).not.toEqual([]);
    const ask = owner[name as CommandName] as (input: unknown) => Promise<unknown>;
    const distinct = new Map(inputs.map((each) => [JSON.stringify(input.parse(each)), each]));
    for (const each of distinct.values()) {
      const answer = await ask(each).catch((error) =>
        isProblem(error) ? error.message : Promise.reject(error),
      );
      answers[name] += JSON.stringify(answer, (field, value) => (field === 'choices' ? undefined : value));
    }
  }
  return answers;
}

const namesOf = (answers: Record<string, string>, pattern: RegExp) =>
  Object.keys(answers).filter((name) => pattern.test(answers[name]!));

test('no query or event ties a side to its work until the owner has judged', async () => {
  const question = { question: 'Ripe ones?', recommendation: 'Yes' };
  const engine = await startEngine({
    script: cast({
      'lead.side2': [
        write('plums.txt', 'plums'),
        use('ask', question),
        say('Waiting on plums.'),
        say('Plums.'),
      ],
      '*': () => say('ANSWER: pears'),
    }),
  });
  const events: Event[] = [];
  engine.engine.subscribe((event) => events.push(event));
  const notices: string[] = [];
  const secretUrl = await serve(async (request, response) => {
    notices.push(await text(request));
    response.end();
  });
  await engine.owner.setWebhook({ secretUrl, format: 'ntfy' });
  const { repo, run: asking } = await startTrial(engine, 'vote');
  expect(openCard(asking, 'question').title).toBe('A member asks: Ripe ones?');
  await eventually(() => expect(notices).toContain('Headcount needs you: A member asks: Ripe ones?'));
  const run = await engine.approve(asking, 'question', { answer: 'Yes' });
  const { id: runId, teamId } = run;
  const known = {
    runId,
    teamId,
    repo,
    cardId: openCard(run, 'gate').id,
    need: 'Go.',
    taskType: 'pick',
    factId: 'none',
  };

  const blind = { ...(await askEverything(engine, known)), events: JSON.stringify(events) };
  expect(namesOf(blind, WORK)).toEqual([]);
  expect(namesOf(blind, MEMBER)).toEqual([]);
  expect((await engine.owner.spendBreakdown({})).model).toEqual([
    { name: 'A blind trial', spentUsd: run.spentUsd },
  ]);
  await expect(engine.owner.checkout({ runId, handle: 'lead.side2' })).rejects.toThrow(/Hidden until/);
  await expect(engine.owner.send({ runId, handle: 'lead.side2', text: 'Sign it.' })).rejects.toThrow(
    /mark one side/,
  );

  await engine.approve(run, 'gate', { answer: 'Both' });
  const sighted = await askEverything(engine, known);
  expect(namesOf(sighted, WORK)).toEqual(
    expect.arrayContaining(['run', 'transcript', 'diff', 'closingReport', 'team', 'search']),
  );
  expect(namesOf(sighted, MEMBER)).toEqual(expect.arrayContaining(['timeline', 'spendBreakdown']));
  const { traffic: rest } = await engine.owner.run({ runId, afterSeq: run.traffic.at(-1)?.seq });
  expect([...run.traffic, ...rest]).toEqual((await engine.show(runId)).traffic);
});

test.each([
  ['vote', '**Answer:** Pears.'],
  ['ceo', 'Pears.\n\nADVICE TAKEN: none, since @lead.side1.adviser1 gave none.'],
  ['committee', 'Pears.\n\n## Strongest objection\n\nThey bruise, but not today.'],
] as const)('the result of a %s is shown without the marks of its pattern', async (pattern, report) => {
  const engine = await startEngine({
    script: cast({ 'lead.side2': [say('Plums.')], '*': () => say(report) }),
  });
  const { run } = await startTrial(engine, pattern);
  for (const { detail } of [openCard(run, 'gate'), ...(await engine.owner.cards({}))]) {
    const [first, second] = (detail.kind === 'gate' && detail.choices) || [];
    expect([first?.text, second?.text].sort()).toEqual(['Pears.', 'Plums.']);
  }
});
