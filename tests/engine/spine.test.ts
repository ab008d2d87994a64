import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { fault, say, use } from '@/simulator/moves';
import { cast, DATABASES, HAIKU, openCard, SONNET, startEngine } from '../support/engine';
import { git } from '../support/repository';
import { BROKEN, bash, brokenRepository, contentOf, FIXED, linesOf, REFEREE, write } from './fixtures';

const fixes = cast({ lead: [bash(REFEREE), write('sum.js', FIXED), say('It adds now.')] });

describe.each(DATABASES)('on %s', (database) => {
  test('a need becomes a checked change, and the owner’s repository changes only at the merge', async () => {
    const headcount = await startEngine({ database, script: fixes });
    const repo = brokenRepository({ 'AGENTS.md': 'Use semicolons.' });
    const refs = git(repo, 'for-each-ref');

    const run = await headcount.run({ need: 'Fix sum.', repo, referee: REFEREE });
    expect(run).toMatchObject({ status: 'waiting', outcome: 'pass', report: 'It adds now.', reservedUsd: 0 });
    expect(openCard(run, 'merge').detail).toMatchObject({
      files: [{ path: 'sum.js', added: 1, removed: 1 }],
      before: { result: 'fail' },
      after: { result: 'pass' },
    });
    expect([git(repo, 'for-each-ref'), contentOf(repo, 'sum.js')]).toEqual([refs, BROKEN]);
    expect(headcount.simulator.requests[0]!.system).toContain('Use semicolons.');
    expect(run.spentUsd).toBe(headcount.simulator.billUsd());

    const merged = await headcount.approve(run, 'merge');
    expect(merged).toMatchObject({ status: 'done', mergedAs: git(repo, 'rev-parse', 'HEAD') });
    expect(contentOf(repo, 'sum.js')).toBe(FIXED);
    expect(linesOf(merged, 'started', 'finished')).toEqual(['lead started owner', 'lead finished owner']);
    expect(await headcount.rows()).toMatchObject([
      {
        pattern: 'solo',
        model: SONNET,
        success: true,
        anchor: 'referee',
        costUsd: run.spentUsd,
        runId: run.id,
      },
    ]);
  });

  test('a question needs no repository, and is unverified until the owner gives a verdict', async () => {
    const headcount = await startEngine({ database, script: () => say('Forty-two.') });
    const run = await headcount.run({ need: 'What is the answer?' });
    expect(run).toMatchObject({ status: 'done', outcome: 'unverified', report: 'Forty-two.' });
    expect(await headcount.rows()).toEqual([]);

    await headcount.owner.verdict({ runId: run.id, verdict: 'pass' });
    await headcount.owner.verdict({ runId: run.id, verdict: 'fail' });
    expect(await headcount.rows()).toMatchObject([{ success: false, anchor: 'owner' }]);
  });

  test('a NUL byte or half an emoji is stored, shown and sent on', async () => {
    const headcount = await startEngine({
      database,
      script: cast({
        lead: [
          bash("printf 'a\\0b\\xf0\\x9f'"),
          use('send', { to: 'owner', text: 'c\0\ud83d' }),
          say('d\0\ud83d'),
        ],
      }),
    });
    const run = await headcount.run({ need: 'e\0\ud83d', notes: '\udc00' });
    expect(run.status).toBe('done');
    expect(headcount.simulator.requests[1]!.lastText).toMatch(/^a\uFFFDb/);
    await headcount.restart();
    expect((await headcount.show(run.id)).report).toBe('d\uFFFD\uFFFD');
    expect(await headcount.owner.transcript({ runId: run.id, handle: 'lead' })).toHaveLength(6);
  });
});

test('nothing starts before the plan card is approved, and a denial ends the run', async () => {
  const headcount = await startEngine({ script: fixes });
  const run = await headcount.owner.submit({
    need: 'Fix it.',
    taskType: 'test',
    pins: { pattern: 'solo', model: SONNET },
  });
  expect(run).toMatchObject({ status: 'waiting', agents: [], spentUsd: 0 });

  const denied = await headcount.deny(run, 'plan', 'Not today');
  expect(denied).toMatchObject({ status: 'stopped', report: expect.stringContaining('Not today') });
  await expect(headcount.owner.approve({ cardId: run.cards[0]!.id })).rejects.toThrow('already denied');
  expect(headcount.simulator.requests).toEqual([]);
});

test('two approvals of one card at once start one run', async () => {
  const headcount = await startEngine({ script: () => say('Done.') });
  const run = await headcount.owner.submit({
    need: 'Go.',
    taskType: 'test',
    pins: { pattern: 'solo', model: SONNET },
  });
  const approve = () => headcount.owner.approve({ cardId: run.cards[0]!.id });
  const answers = await Promise.allSettled([approve(), approve()]);
  expect(answers.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected']);
  await headcount.settled(run.id);
  expect(headcount.simulator.requests).toHaveLength(1);
});

test('the planner’s call is booked to the run, within the allowance that was shown', async () => {
  const verdict = '{"taskType":"bugfix","difficulty":"easy","divisible":false,"sure":true}';
  const headcount = await startEngine({ script: () => say(verdict), usage: 'worst-case' });
  const { allowanceUsd } = await headcount.owner.estimate({ need: 'Something vague.' });
  expect(headcount.simulator.requests).toEqual([]);

  const run = await headcount.owner.submit({ need: 'Something vague.' });
  expect(run.plan.taskType).toBe('bugfix');
  expect(run.spentUsd).toBe(headcount.simulator.billUsd());
  expect(run.spentUsd).toBeGreaterThan(0);
  expect(run.spentUsd).toBeLessThanOrEqual(allowanceUsd);
});

test('when the planner’s call fails the computed plan stands, and pinning replaces its card', async () => {
  const headcount = await startEngine({ script: () => fault('overloaded') });
  const { plan } = await headcount.owner.estimate({ need: 'Something vague.' });
  const run = await headcount.owner.submit({ need: 'Something vague.' });
  expect(run.plan).toEqual(plan);

  const pinned = await headcount.owner.replan({ cardId: openCard(run, 'plan').id, pins: { model: HAIKU } });
  expect(pinned.plan.model).toBe(HAIKU);
  expect(pinned.cards.map(({ status }) => status)).toEqual(['open', 'withdrawn']);
});

test('a referee that passed before the work proves no success', async () => {
  const headcount = await startEngine({ script: cast({ lead: [write('new.txt', 'hello')] }) });
  const run = await headcount.run({ repo: brokenRepository({ 'sum.js': FIXED }), referee: REFEREE });
  expect(run.outcome).toBe('unverified');
  expect(openCard(run, 'merge').recommendation).toContain('No regressions');
  expect(await headcount.rows()).toEqual([]);
});

test('a ladder climbs only on failure, starts afresh, and marks its later row as conditional', async () => {
  const headcount = await startEngine({
    script: ({ model, step }) =>
      step > 0
        ? say('Done.')
        : model === HAIKU
          ? write('wrong.txt', 'a guess')
          : bash(`ls; printf '${FIXED}' > sum.js`),
  });
  const submitted = await headcount.owner.submit({
    need: 'Fix sum.',
    repo: brokenRepository(),
    referee: REFEREE,
    pins: { pattern: 'solo' },
  });
  const [first, second] = submitted.plan.ladder;
  expect(first!.model).toBe(HAIKU);

  const run = await headcount.approve(submitted, 'plan');
  expect(openCard(run, 'merge').detail).toMatchObject({ files: [{ path: 'sum.js' }] });
  expect(headcount.simulator.requests.at(-1)!.lastText).not.toContain('wrong.txt');
  const rows = await headcount.rows();
  expect(rows).toMatchObject([
    { model: HAIKU, success: false, failedRungs: [] },
    { model: second!.model, success: true, failedRungs: [first], taskId: rows[0]!.taskId },
  ]);
  expect(rows[0]!.costUsd! + rows[1]!.costUsd! + rows[0]!.planningUsd!).toBeCloseTo(run.spentUsd, 9);
});

test('a held-out test is in no checkout, decides the outcome, and is still there after the merge', async () => {
  const headcount = await startEngine({
    script: cast({ lead: [bash('ls -R; git log --all -p | grep -c "2, 3"'), write('sum.js', FIXED)] }),
  });
  const repo = brokenRepository();
  const run = await headcount.run({ repo, referee: REFEREE, holdout: ['test/**'] });
  expect(headcount.simulator.requests[1]!.lastText).toMatch(/^\.:\nsum\.js\n0\n/);
  expect(run.outcome).toBe('pass');
  await headcount.approve(run, 'merge');
  expect([contentOf(repo, 'sum.js'), git(repo, 'ls-files')]).toEqual([FIXED, 'sum.js\ntest/sum.test.js']);
});

test('a merge that would overwrite the owner’s edit is explained, and works once that is out of the way', async () => {
  const headcount = await startEngine({ script: fixes });
  const repo = brokenRepository();
  const run = await headcount.run({ repo, referee: REFEREE });
  writeFileSync(path.join(repo, 'sum.js'), '// mine\n');
  await expect(headcount.approve(run, 'merge')).rejects.toThrow('sum.js');
  expect(contentOf(repo, 'sum.js')).toBe('// mine\n');

  git(repo, 'checkout', 'sum.js');
  expect((await headcount.approve(await headcount.show(run.id), 'merge')).status).toBe('done');
  expect(contentOf(repo, 'sum.js')).toBe(FIXED);
});

test('denied work is kept, and can be offered again', async () => {
  const headcount = await startEngine({ script: fixes });
  const repo = brokenRepository();
  const denied = await headcount.deny(await headcount.run({ repo, referee: REFEREE }), 'merge');
  expect(denied).toMatchObject({ status: 'done', mergedAs: null, canOfferMerge: true });
  await headcount.approve(await headcount.owner.offerMerge({ runId: denied.id }), 'merge');
  expect(contentOf(repo, 'sum.js')).toBe(FIXED);
});

test('a broken set-up holds the run with its cause, before any model is called', async () => {
  const headcount = await startEngine({ script: fixes });
  const run = await headcount.run({
    repo: brokenRepository(),
    referee: REFEREE,
    setup: 'echo no such registry; exit 1',
  });
  expect(run.status).toBe('held');
  expect(openCard(run, 'retry').detail).toMatchObject({ cause: expect.stringContaining('no such registry') });
  expect([headcount.simulator.requests, await headcount.rows()]).toEqual([[], []]);
  expect((await headcount.deny(run, 'retry')).status).toBe('stopped');
});

test('a mistaken, unknown or cut-off tool call is answered with an error, and nothing runs', async () => {
  const headcount = await startEngine({
    script: cast({
      lead: [
        use('bash', { cmd: 'ls' }),
        use('hire', { handle: 'helper', need: 'Help.' }),
        { ...bash('touch ran'), stopReason: 'max_tokens' },
        bash('ls | wc -l'),
      ],
    }),
  });
  const run = await headcount.run();
  expect(headcount.simulator.requests.slice(1).map((seen) => seen.lastText)).toEqual([
    expect.stringContaining('at command'),
    'You have no tool called hire.',
    expect.stringContaining('Not run: your reply was cut off.'),
    '0\n',
  ]);
  expect(run.agents).toHaveLength(1);
});

test('a refusal fails the run, and writes no row', async () => {
  const headcount = await startEngine({ script: () => ({ text: 'No.', stopReason: 'refusal' }) });
  const run = await headcount.run({ repo: brokenRepository(), referee: REFEREE });
  expect(run).toMatchObject({ status: 'failed', outcome: null, report: 'The model refused to go on. No.' });
  expect(await headcount.rows()).toEqual([]);
});

test('a model on another server gets its own key, and Anthropic’s key goes nowhere else', async () => {
  const other = await startEngine({ script: () => say('From afar.') });
  const headcount = await startEngine({ script: () => say('From home.') });
  const { catalog } = await headcount.owner.settings({});
  const model = { ...catalog.find(({ id }) => id === HAIKU)!, baseUrl: other.simulator.url };
  const settings = await headcount.owner.saveModel({ model, apiKey: other.simulator.apiKey });
  expect(JSON.stringify(settings)).not.toContain(other.simulator.apiKey);
  expect((await headcount.run({ pins: { model: HAIKU } })).report).toBe('From afar.');
  expect(headcount.simulator.requests).toEqual([]);
});
