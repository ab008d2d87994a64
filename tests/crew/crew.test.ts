import { expect, it } from 'vitest';
import { say } from '@/simulator/moves';
import { contentOf } from '../engine/fixtures';
import { HAIKU, openCard } from '../support/engine';
import { git, writeFiles } from '../support/repository';
import {
  audit,
  block,
  built,
  crewOf,
  FALSE_GREEN,
  FIX,
  FULL_TESTS,
  finding,
  inTurn,
  MINOR,
  NEED,
  reviews,
  slice,
  TEST_FILE,
  tested,
  testsOf,
  twoRoundCrew,
  write,
} from './story';
import { handlesOf, mergeCard, openKinds, openShop } from './support';

const FABLE = 'claude-fable-5-2';
const OPUS = 'claude-opus-5-6';

it('takes a bug through a false green, a second round, merge, deploy and the next run’s recall', async () => {
  const { team, repo, ask, told } = await openShop(twoRoundCrew());
  await team.owner.saveProject({
    path: repo,
    deploy: { command: 'true', check: 'grep -q Math.min refund.js' },
  });
  const atGo = await ask();
  expect(handlesOf(atGo)).toEqual(['lead', 'lead.scout']);

  const atMerge = await team.approve(atGo, 'gate');
  const { report } = mergeCard(atMerge);
  expect(report).toMatch(
    /^\*\*APPROVE-WITH-MINORS\*\* on `\w+`, after 2 review rounds, with 1 of 1 mutation caught/,
  );
  expect(report).toContain('fail on the base, pass at first contact, pass now');
  expect(report).toContain('Authorship: **blind**');
  expect(report).toContain('`node --check refund.js` passes: confirmed');
  expect(report).toContain('Clamps silently instead of throwing (**accepted**');
  expect(report).toMatch(/Minors, recorded for the deploy\s+.*gives NaN.*\s+### Declined.*\s+- Rename asked/);
  expect(told('tester')).toContain('refunded 900 of 100');
  expect(told('tester')).toContain(FALSE_GREEN);
  expect(told('builder')).not.toContain(FALSE_GREEN);
  expect(atMerge.agents.map(({ model }) => model).slice(1)).toEqual([FABLE, OPUS, OPUS, OPUS]);

  const atDeploy = await team.approve(atMerge, 'merge');
  expect([contentOf(repo, 'refund.js'), contentOf(repo, TEST_FILE)]).toEqual([FIX, FULL_TESTS]);
  expect(atDeploy.outcome).toBeNull();
  expect(openCard(atDeploy, 'deploy').recommendation).toContain(`It ships with 1 minor: “${MINOR}”.`);
  const done = await team.approve(atDeploy, 'deploy');
  expect(done).toMatchObject({ status: 'done', outcome: 'pass', canOfferMerge: false });
  expect(await team.rows()).toEqual([]);
  expect(done.boards[0]!.stages!.map(({ mark }) => mark)).toEqual(Array(8).fill('done'));

  await ask({ need: 'Can a refund amount be NaN, or negative?' });
  expect(team.requestsOf('lead.scout').at(-1)!.firstText).toContain(MINOR);
  expect(team.requestsOf('lead.scout').at(-1)!.firstText).toContain(FALSE_GREEN);
});

it('makes a payoff row when the owner’s referee failed before the work and passes after it', async () => {
  const scout = [audit({ radius: 'one-file', file: 'refund.js', facts: [] })];
  const { team, ask } = await openShop(crewOf({ scout }), { [TEST_FILE]: FULL_TESTS });
  const done = await team.approve(await ask({ referee: `node ${TEST_FILE}` }), 'merge');
  expect(done).toMatchObject({ status: 'done', outcome: 'pass' });
  expect(await team.rows()).toMatchObject([{ pattern: 'crew', success: true }]);
});

it('needs a GO for each slice, and leaves a slice that was not deployed unverified', async () => {
  const lead = [block({ slices: [slice(), slice({ title: 'Log refunds' })] })];
  const { team, repo, go } = await openShop(crewOf({ lead }));
  await team.owner.saveProject({ path: repo, deploy: { command: 'true', check: 'true' } });
  const second = await team.deny(await team.approve(await go(), 'merge'), 'deploy');
  expect(openCard(second, 'gate').title).toBe('GO on slice 2 of 2: Log refunds?');

  const calls = team.simulator.requests.length;
  const stopped = await team.deny(second, 'gate', 'Not this week');
  expect(stopped).toMatchObject({ status: 'stopped', outcome: null });
  expect(stopped.report).toMatch(/Not this week.*unverified, since it was not deployed/s);
  expect(team.simulator.requests).toHaveLength(calls);
});

it('offers a denied second slice again, alone', async () => {
  const lead = [block({ slices: [slice(), slice({ title: 'Add a log' })] })];
  const builder = inTurn(write('refund.js', FIX), built(), write('log.js', ''), built());
  const logTest = "require('../log.js');\n";
  const tester = inTurn(
    write(TEST_FILE, FULL_TESTS),
    tested,
    write('test/log.test.js', logTest),
    block({ command: 'node test/log.test.js' }),
  );
  const { team, repo, go } = await openShop(crewOf({ lead, builder, tester }));
  const second = await team.approve(await team.approve(await go(), 'merge'), 'gate');
  const denied = await team.deny(second, 'merge');
  const again = await team.owner.offerMerge({ runId: denied.id });
  expect(openCard(again, 'merge').title).toContain('“Add a log” (2 changed files)');
  expect((await team.approve(again, 'merge')).canOfferMerge).toBe(false);
  expect(contentOf(repo, 'test/log.test.js')).toBe(logTest);
  expect(git(repo, 'log', '-2', '--format=%s')).toMatch(/^Add a log\nCap refunds$/i);
});

it.each([
  [{ radius: 'question' }, 'done', 'unverified'],
  [{ finding: 'As designed' }, 'stopped', null],
])('ends with the Scout alone on %o', async (said, status, outcome) => {
  const { team, ask } = await openShop(crewOf({ scout: [audit(said)] }));
  const run = await ask();
  expect(run).toMatchObject({ status, outcome, report: expect.stringContaining('Refunds have no ceiling.') });
  expect(team.simulator.requests).toHaveLength(1);
});

it('gives one reversible file a Builder and a disk check, and the full crew if the disk shows more', async () => {
  const scout = [audit({ radius: 'one-file', file: './refund.js' })];
  const builder = inTurn(write('refund.js', FIX), built(), write('other.js', ''), built());
  const { team, ask } = await openShop(crewOf({ scout, builder }));
  const small = await ask();
  expect(handlesOf(small)).toEqual(['lead', 'lead.scout', 'lead.builder']);
  expect(mergeCard(small).report).toMatch(/Not reviewed.*Changed on disk: `refund.js`/s);

  await team.owner.sendBack({ cardId: openCard(small, 'merge').id, text: 'Add a module.' });
  expect(openKinds(await team.settled(small.id))).toEqual(['gate']);
});

it('has a spec defect amended under a new GO, with a BLOCKER judged afresh on its own model', async () => {
  const amended = slice({ spec: 'Clamp to the range from 0 to the amount paid.' });
  const { team, go, told } = await openShop(
    crewOf({
      lead: [block({ slices: [slice()] }), block(amended)],
      builder: inTurn(write('refund.js', FIX), built(), built()),
      tester: [write(TEST_FILE, FULL_TESTS), tested, tested],
      reviewer: reviews({ findings: [finding('BLOCKER', 'spec', 'The range is ambiguous')] }),
    }),
  );
  const again = await go();
  expect(openCard(again, 'gate').title).toContain('amended spec');
  await team.owner.setCrewRouting({ builder: HAIKU });
  const run = await team.approve(again, 'gate');

  const sessions = (handle: string) => team.requestsOf(handle).map(({ model, step }) => [model, step]);
  expect(sessions('lead.reviewer')).toEqual([
    [OPUS, 0],
    [FABLE, 0],
  ]);
  expect(sessions('lead.builder').at(-1)).toEqual([HAIKU, 0]);
  for (const role of ['builder', 'tester', 'reviewer']) expect(told(role)).toContain(amended.spec);
  expect(mergeCard(run).report).toContain('**APPROVE**');
});

it('lets the Reviewer settle a disputed test, and labels tests grey-box once a finding has cited the code', async () => {
  const wrong = testsOf({ 'is refused': 'equal(refund(100, 900), 0)' });
  const { go } = await openShop(
    crewOf({
      builder: [write('refund.js', FIX), built(), built({ dispute: 'The spec caps; it does not refuse.' })],
      tester: [write(TEST_FILE, wrong), tested, write(TEST_FILE, FULL_TESTS), tested],
      reviewer: reviews({ findings: [finding('HIGH', 'tests', 'The test contradicts the spec')] }),
    }),
  );
  const { report } = mergeCard(await go());
  expect(report).toContain('fail at first contact, pass now');
  expect(report).toContain('**grey-box**, by the test author, who was sent a finding that cites refund.js');
});

it('has the lead write the tests when their author has failed twice, unless it has read the implementation', async () => {
  const passing = [write(TEST_FILE, testsOf({ 'is fine': 'equal(1, 1)' })), tested, tested];
  const lead = [block({ slices: [slice()] }), write(TEST_FILE, FULL_TESTS), tested];
  const { team, ask, go, told } = await openShop(crewOf({ tester: passing, lead }));
  expect(mergeCard(await go()).report).toContain('**blind**, by the lead');
  expect(told('tester')).toContain('The tests pass on the base');

  const spoiled = await team.approve(await ask({ need: `${NEED} Perhaps: ${FIX}` }), 'gate');
  expect(spoiled).toMatchObject({ status: 'failed', canOfferMerge: false });
  expect(spoiled.report).toContain('the lead cannot stand in: it has read');
});

it('takes a slice back with the branch’s newer commits, and has it reviewed afresh', async () => {
  const builder = [write('refund.js', FIX), built(), write('refund.js', `// In cents.\n${FIX}`), built()];
  const { team, repo, go, told } = await openShop(crewOf({ builder }));
  const first = await go();
  writeFiles(repo, {
    'refund.js': '// In cents.\nexports.refund = (paid, asked) => +asked;\n',
    'news.md': 'New.',
  });
  git(repo, 'add', '.');
  git(repo, 'commit', '-m', 'Move on');
  await team.owner.sendBack({ cardId: openCard(first, 'merge').id, text: 'Keep the comment.' });

  const second = await team.settled(first.id);
  expect(told('builder')).toContain('Keep the comment.');
  expect(mergeCard(second).report).toMatch(/after 2 review rounds.*Changed on disk: `refund.js`\n/s);
  await team.approve(second, 'merge');
  expect(contentOf(repo, 'refund.js')).toBe(`// In cents.\n${FIX}`);
});

it('holds rather than run the Scout on another model', async () => {
  const { team, ask } = await openShop(crewOf());
  expect(openKinds(await ask({ pins: { model: HAIKU, budgetUsd: 0.03 } }))).toEqual(['budget']);

  await team.owner.removeModel({ id: FABLE });
  const held = await ask();
  expect(openCard(held, 'retry').title).toContain(`Scout is routed to ${FABLE}, which is not in the catalog`);
  expect(team.simulator.requests).toEqual([]);

  await expect(team.owner.setCrewRouting({ scout: FABLE })).rejects.toThrow('Unknown model');
  await team.owner.setCrewRouting({ scout: OPUS, blocker: OPUS });
  expect(openKinds(await team.approve(held, 'retry'))).toEqual(['gate']);
});

it('fails in four turns when the models only ever say “Done.”', async () => {
  const { team, ask } = await openShop(() => say('Done.'));
  expect(await ask()).toMatchObject({ status: 'failed', outcome: null, commit: null });
  expect(team.simulator.requests).toHaveLength(4);
  expect(await team.rows()).toEqual([]);
});
