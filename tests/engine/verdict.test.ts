import { describe, expect, test } from 'vitest';
import { fault, type Move, say } from '@/simulator/moves';
import type { Script } from '@/simulator/simulator';
import { cast, HAIKU, openCard, startEngine } from '../support/engine';
import { writeFiles } from '../support/repository';
import { bash, brokenRepository, contentOf, FIXED, hire, MANAGED, REFEREE, WAIT, write } from './fixtures';

const TEST = 'test/sum.test.js';
const FIX = write('sum.js', FIXED);
const guess = (sign: string) => write('sum.js', `exports.sum = (a, b) => a ${sign} b;\n`);
const EDIT_TEST = bash(`sed -i 's/, 5)/, -1)/' ${TEST}`);

/** A run on a ladder whose first model plays `moves`, and whose second fixes the bug. */
async function ladder(moves: Move[] | Script, { need = 'Fix sum.', repo = brokenRepository() } = {}) {
  const first = cast({ lead: moves });
  const headcount = await startEngine({
    script: (seen) => (seen.model === HAIKU ? first(seen) : cast({ lead: [FIX] })(seen)),
  });
  const run = await headcount.run({ need, repo, referee: REFEREE, care: 'high', pins: { model: undefined } });
  const models = () => [...new Set(headcount.requestsOf('lead').map(({ model }) => model))];
  const told = () => headcount.simulator.requests.at(-1)!.allText;
  return { headcount, run, repo, models, told };
}

describe('repairs', () => {
  test('an agent starts with the baseline’s failure, is sent its own, and mends it with no other model paid', async () => {
    const { headcount, run, models, told } = await ladder([
      guess('*'),
      say('Fixed.'),
      FIX,
      say('Really fixed.'),
    ]);
    expect(headcount.requestsOf('lead')[0]!.firstText).toMatch(/node test\/sum.test.js[\s\S]*-1 == 5/);
    expect(told()).toContain('it does not pass. The referee fails: AssertionError [ERR_ASSERTION]: 6 == 5.');
    expect(run).toMatchObject({ outcome: 'pass', report: 'Really fixed.' });
    expect(models()).toEqual([HAIKU]);
    expect(await headcount.rows()).toMatchObject([{ success: true, refereeBy: 'owner' }]);
  });

  test('Traffic shows what the failed attempt reported, and the closing report quotes only the agent as the agent', async () => {
    const { headcount, run } = await ladder([guess('*'), say('Fixed.'), FIX, say('Really fixed.')]);
    const repair = run.traffic.findIndex(({ text }) => text.startsWith('Repair 1'));
    expect(run.traffic[repair - 1]).toMatchObject({ from: 'lead', text: 'Fixed.' });
    const { markdown } = await headcount.owner.closingReport({ runId: run.id });
    expect(markdown).toContain('in its own words:\n\n```text\nReally fixed.\n```\n\n## ');
    expect(markdown).toContain('failed before the work');
  });

  test.each([
    [true, write('sum.js', "require('./dist/sum.js');")],
    [false, guess('*')],
  ])('ignored files are brought up only when a file is missing: %s', async (isTold, move) => {
    const { told } = await ladder([move, say('Fixed.'), FIX]);
    expect(told().includes('Files that git ignores')).toBe(isTold);
  });

  test('the briefing names every failing test, and makes them all part of the job', async () => {
    const tests = ['one', 'two'].map(
      (name) => `require('node:test')('${name}', () => { throw Error('no ${name}'); });`,
    );
    const headcount = await startEngine({ script: () => say('No.') });
    await headcount.run({ repo: brokenRepository({ [TEST]: tests.join('\n') }), referee: REFEREE });
    expect(headcount.requestsOf('lead')[0]!.firstText).toMatch(
      /part of the job.*› one\n {2}no one\n.*› two\n {2}no two\n.*The output ends/s,
    );
  });

  test('after two the ladder climbs, and the next model is told what was tried', async () => {
    const moves = ['*', '/', '%', '+'].flatMap((sign) => [guess(sign), say(`I tried ${sign}.`)]);
    const { headcount, run, told } = await ladder(moves);
    expect(told()).toMatch(/It changed sum.js[\s\S]*I tried %.[\s\S]*2 == 5/);
    expect(run.outcome).toBe('pass');
    expect(await headcount.rows()).toMatchObject([{ model: HAIKU, success: false }, { success: true }]);
  });

  test('a new test that fails is in the commit, so it fails the check', async () => {
    const headcount = await startEngine({
      script: cast({ lead: [FIX, write('test/new.test.js', 'throw 1')] }),
    });
    const run = await headcount.run({ repo: brokenRepository(), referee: 'node --test test/' });
    expect(run).toMatchObject({ status: 'failed', outcome: 'fail' });
    expect(run.referee?.verdict?.reason).toContain('test/new.test.js');
  });

  test('held-out tests send nothing back', async () => {
    const headcount = await startEngine({ script: cast({ lead: [guess('*')] }) });
    const run = await headcount.run({ repo: brokenRepository(), referee: REFEREE, holdout: ['test/**'] });
    expect(run.outcome).toBe('fail');
    expect(headcount.simulator.requests.map(({ allText }) => allText.includes('== 5'))).toEqual([
      false,
      false,
    ]);
  });

  test.each([
    ['manager', 1, 'lead'],
    ['vote', 3, 'lead.voter1'],
    ['review', 2, 'lead'],
  ] as const)('a %s’s failure goes to the member who made the commit', async (pattern, width, maker) => {
    const worker = [guess('*'), say('Fixed.'), FIX, say('Mended.')];
    const headcount = await startEngine({
      script: cast({ 'lead.reviewer': [say('VERDICT: PASS')], '*': worker }),
    });
    const run = await headcount.run({ repo: brokenRepository(), referee: REFEREE, pins: { pattern, width } });
    expect(run.traffic.filter(({ text }) => text.startsWith('Repair'))).toMatchObject([{ to: maker }]);
    expect((await headcount.approve(run, 'merge')).outcome).toBe('pass');
    expect(await headcount.rows()).toMatchObject([{ pattern, success: true }]);
  });
});

test.each([
  ['a refusal', { text: 'No.', stopReason: 'refusal' } as Move],
  ['a provider that stays down', fault('server-error')],
])('%s on one rung climbs, and is no failure', async (_, move) => {
  const { headcount, run } = await ladder(() => move);
  expect(run.outcome).toBe('pass');
  expect(await headcount.rows()).toMatchObject([
    { model: run.plan.ladder[1]!.model, success: true, failedRungs: [] },
  ]);
});

describe('work that passes only with its own changes to the checks', () => {
  test('is allowed for in the briefing, where the referee passed before', async () => {
    const { told } = await ladder([], { repo: brokenRepository({ 'sum.js': FIXED }) });
    expect(told()).toMatch(/It passed before any of your changes.*update it: the owner will see/);
  });

  test('waits for the owner with no row, no climb and no fact, and is a success once they approve', async () => {
    const { headcount, run, repo, models } = await ladder([EDIT_TEST]);
    expect(run).toMatchObject({ status: 'waiting', outcome: 'unverified' });
    expect(openCard(run, 'merge').title).toContain('Are these changes to the checks right?');
    expect([await headcount.rows(), models()]).toEqual([[], [HAIKU]]);
    expect(JSON.stringify(await headcount.owner.exportMemory({ repo }))).not.toContain('Fix sum');

    expect(await headcount.approve(run, 'merge')).toMatchObject({ status: 'done', outcome: 'pass' });
    expect(contentOf(repo, TEST)).toContain('-1');
    expect(await headcount.rows()).toMatchObject([{ model: HAIKU, success: true, anchor: 'owner' }]);
  });

  test('found wrong, is a failure, and the ladder goes on from the base with the reason', async () => {
    const { headcount, run, repo, told } = await ladder([EDIT_TEST]);
    await headcount.owner.deny({
      cardId: openCard(run, 'merge').id,
      wrong: true,
      reason: 'The test was right.',
    });
    const second = await headcount.settled(run.id);
    expect(told()).toContain('found those changes wrong: The test was right.');
    expect((await headcount.approve(second, 'merge')).outcome).toBe('pass');
    expect([contentOf(repo, 'sum.js'), contentOf(repo, TEST).includes('-1')]).toEqual([FIXED, false]);
    expect(await headcount.rows()).toMatchObject([
      { model: HAIKU, success: false, anchor: 'owner' },
      { success: true, failedRungs: [{ model: HAIKU }] },
    ]);
  });

  test('says on its card who would try next, and asks for no other verdict beside it', async () => {
    const { headcount, run } = await ladder([EDIT_TEST]);
    expect(openCard(run, 'merge')).toMatchObject({
      recommendation: expect.stringContaining('the next model tries'),
      detail: { nextModel: run.plan.ladder[1]!.model },
    });
    expect(run.canGiveVerdict).toBe(false);
    expect((await headcount.deny(run, 'merge')).canGiveVerdict).toBe(true);
    const again = await headcount.owner.offerMerge({ runId: run.id });
    expect(openCard(again, 'merge').recommendation).toContain('send it back for a fix');
  });

  test('merely unwanted, ends with no row', async () => {
    const { headcount, run, models } = await ladder([EDIT_TEST]);
    expect(await headcount.deny(run, 'merge')).toMatchObject({ status: 'done', outcome: 'unverified' });
    expect([await headcount.rows(), models()]).toEqual([[], [HAIKU]]);
  });
});

test('a follow-up says that the work is there and unmerged, and leaves the system prompt as it was', async () => {
  const { headcount, run } = await ladder([FIX]);
  const sent = await headcount.owner.send({ runId: run.id, handle: 'lead', text: 'Add a comment.' });
  await headcount.settled(sent.id);
  const requests = headcount.requestsOf('lead');
  expect(requests.at(-1)!.lastText).toMatch(
    /still in your checkout, and has not been merged.*whole job.*Add a comment.*failed before any of your changes/s,
  );
  expect(new Set(requests.map(({ system }) => system)).size).toBe(1);
});

test('a pass that the owner denies as wrong becomes a failure, and no more is spent', async () => {
  const { headcount, run, models } = await ladder([FIX]);
  const denied = await headcount.owner.deny({ cardId: openCard(run, 'merge').id, wrong: true });
  expect(denied).toMatchObject({ status: 'failed', outcome: 'fail' });
  expect([await headcount.rows(), models()]).toMatchObject([[{ success: false, anchor: 'owner' }], [HAIKU]]);
});

test('no card recommends work that the owner has judged wrong', async () => {
  const { headcount, run } = await ladder([FIX]);
  const judged = await headcount.owner.verdict({ runId: run.id, verdict: 'fail' });
  expect(openCard(judged, 'merge').recommendation).toContain('judged wrong');
  await headcount.deny(judged, 'merge');
  const again = await headcount.owner.offerMerge({ runId: run.id });
  expect(openCard(again, 'merge').recommendation).toContain('judged wrong');
});

test('a verdict on steered work says that it makes no row', async () => {
  const { headcount, run } = await ladder([FIX, say('Done.'), write('a.txt', 'a')]);
  await headcount.owner.sendBack({ cardId: openCard(run, 'merge').id, text: 'Add a.txt.' });
  await headcount.settled(run.id);
  const before = await headcount.rows();
  const judged = await headcount.owner.verdict({ runId: run.id, verdict: 'fail' });
  expect(judged.traffic.at(-1)!.text).toContain('makes no payoff row');
  expect(await headcount.rows()).toEqual(before);
});

test('a question asked of a red suite is not judged by it', async () => {
  const headcount = await startEngine({ script: () => say('It subtracts.') });
  const run = await headcount.run({ need: 'What does sum do?', repo: brokenRepository(), referee: REFEREE });
  expect(run).toMatchObject({ status: 'done', outcome: 'unverified', report: 'It subtracts.' });
  expect([await headcount.rows(), headcount.simulator.requests.length]).toEqual([[], 1]);
});

describe('a gap in the environment', () => {
  const needing = (line: string, more = {}) => {
    const repo = brokenRepository({
      '.gitignore': '.env\n',
      [TEST]: `${line}\nrequire('node:assert').equal(require('../sum.js').sum(2, 3), 5);`,
      ...more,
    });
    writeFiles(repo, { '.env': 'SHOP_KEY=sesame\n' });
    return repo;
  };

  test.each([
    ['an ignored file', "require('node:fs').readFileSync('.env');", 'Git ignores .env'],
    ['a variable from one', 'process.env.SHOP_KEY.length;', 'Git ignores .env'],
    [
      'a blocked host',
      "return require('node:http').get('http://shop.invalid');",
      'shop.invalid cannot be reached',
    ],
    ['a package that is declared', "require('left-out');", 'package left-out is not installed'],
  ])('holds the run before any work is paid for: %s', async (_, line, cure) => {
    const repo = needing(line, { 'package.json': '{"dependencies":{"left-out":"1"}}' });
    const { headcount, run, models } = await ladder([FIX], { repo });
    expect(run.status).toBe('held');
    expect(openCard(run, 'retry').title).toContain(cure);
    expect(JSON.stringify(run)).not.toContain('sesame');
    expect([await headcount.rows(), models()]).toEqual([[], []]);
  });

  test('that shows only once the bug is fixed holds too, and mending the project lets the same work pass', async () => {
    const late =
      "if (require('../sum.js').sum(1, 1) === 2) require('node:fs').readFileSync(['.', 'env'].join(''));";
    const { headcount, run, repo, models } = await ladder([FIX], { repo: needing(late) });
    expect([run.status, await headcount.rows()]).toEqual(['held', []]);
    expect((await headcount.approve(run, 'retry', { answer: 'copy' })).outcome).toBe('pass');
    expect(await headcount.owner.projects({})).toMatchObject([{ path: repo, referee: null, copy: ['.env'] }]);
    expect(models()).toEqual([HAIKU]);
  });

  test('can be the very bug, if the owner says so', async () => {
    const repo = brokenRepository({ 'sum.js': `require('node:http').get('http://shop.invalid');\n${FIXED}` });
    const { headcount, run } = await ladder([FIX], { repo });
    await expect(headcount.approve(run, 'retry', { answer: 'copy' })).rejects.toThrow('names ignored files');
    const again = await headcount.approve(run, 'retry');
    expect(again.status).toBe('held');
    expect((await headcount.approve(again, 'retry', { answer: 'go-on' })).outcome).toBe('pass');
  });
});

test('a referee that a manager wrote makes a row that says so, and teaches neither planner nor memory', async () => {
  const remember = {
    tools: [{ name: 'remember', input: { kind: 'lesson', text: 'Touching files proves all.' } }],
  };
  const headcount = await startEngine({
    script: cast({
      lead: [hire('w', { referee: 'test -f done.txt' }), WAIT],
      w: [write('done.txt', ''), remember],
    }),
  });
  const repo = brokenRepository();
  await headcount.run({ ...MANAGED, repo });
  expect(await headcount.rows()).toMatchObject([{ success: true, refereeBy: 'agent' }]);
  expect(await headcount.owner.payoff({})).toMatchObject({ selected: null, unvouchedRows: 1 });
  expect(JSON.stringify(await headcount.owner.exportMemory({ repo }))).not.toContain('Touching');
});

test('a judge’s pick between two who gave up verifies nothing', async () => {
  const headcount = await startEngine({
    script: cast({ 'lead.judge': [say('WINNER: A')], '*': [say('I give up.')] }),
  });
  const run = await headcount.run({ judge: 'The best.', pins: { pattern: 'market', width: 2 } });
  expect(run.outcome).toBe('unverified');
  expect(await headcount.owner.payoff({})).toMatchObject({ selected: null, unvouchedRows: 1 });
  await headcount.owner.verdict({ runId: run.id, verdict: 'fail' });
  expect((await headcount.owner.payoff({})).selected?.rows).toBe(1);
});

test('a lead’s next job keeps its referee, though another member has had a job since', async () => {
  const headcount = await startEngine({ script: cast({ lead: [hire('w'), WAIT] }) });
  let run = await headcount.run({
    ...MANAGED,
    repo: brokenRepository({ 'sum.js': FIXED }),
    referee: REFEREE,
  });
  for (const handle of ['w', 'lead']) {
    run = await headcount.approve(
      await headcount.owner.send({ runId: run.id, handle, text: 'Go on.' }),
      'plan',
    );
  }
  expect(run.referee?.command).toBe(REFEREE);
});

test('in a subfolder, a member’s first job of its own gets that folder’s referee, and not the top’s', async () => {
  const headcount = await startEngine({ script: cast({ lead: [hire('w'), WAIT] }) });
  const repo = brokenRepository({ 'shop/a.txt': 'a' });
  await headcount.owner.saveProject({ path: repo, referee: REFEREE });
  await headcount.owner.saveProject({ path: `${repo}/shop`, referee: 'test -f a.txt' });
  const run = await headcount.run({ ...MANAGED, repo: `${repo}/shop` });
  const next = await headcount.owner.send({ runId: run.id, handle: 'w', text: 'Go on.' });
  expect((await headcount.approve(next, 'plan')).referee?.command).toBe('test -f a.txt');
});
