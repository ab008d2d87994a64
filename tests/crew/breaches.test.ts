import { expect, it } from 'vitest';
import { say, use } from '@/simulator/moves';
import type { Seen } from '@/simulator/simulator';
import { contentOf } from '../engine/fixtures';
import { eventually, openCard } from '../support/engine';
import { git } from '../support/repository';
import {
  audit,
  BUG,
  bash,
  block,
  built,
  commitUnderReview,
  crewOf,
  FIX,
  FULL_TESTS,
  finding,
  reviews,
  TEST_FILE,
  tested,
  testsOf,
  write,
} from './story';
import { mergeCard, openKinds, openShop } from './support';

it('a Scout’s writes do not last, and a receipt that it made up is shown as unverified', async () => {
  const invented = audit({
    facts: [
      { text: 'Past the end', receipts: ['refund.js:40'] },
      { text: 'Misquoted', receipts: [{ at: 'refund.js:1', quote: 'throw new Error' }] },
      { text: 'Never logged', receipts: [{ command: 'cat refunds.log', quote: '2027-01-04T00:00:00Z' }] },
    ],
  });
  const scout = [
    write('refund.js', FIX),
    bash('echo mended > refund.js'),
    bash('cat refund.js'),
    invented,
    invented,
  ];
  const { team, ask } = await openShop(crewOf({ scout }));
  const run = await ask();

  const [first, , , afterBash, reminded] = team.requestsOf('lead.scout');
  expect(first!.tools).not.toContain('write_file');
  expect(afterBash!.lastText).toContain(BUG.trim());
  expect(reminded!.lastText).toContain('`refund.js:40` fails: the file has lines 1 to 1');
  expect((openCard(run, 'gate').detail as { text: string }).text.match(/\*\*unverified/g)).toHaveLength(3);
});

it('a Builder’s edits to the gating tests never count, and are not merged', async () => {
  const gutted = write(TEST_FILE, testsOf({ 'is capped': '{}', 'is never negative': '{}' }));
  const builder = [
    gutted,
    write('refund.js', `// Fixed.\n${BUG}`),
    built(),
    write('refund.js', FIX),
    gutted,
    built(),
  ];
  const { team, repo, go, told } = await openShop(crewOf({ builder }));
  const run = await go();

  expect(told('builder')).toContain(`Your edit to ${TEST_FILE} did not count`);
  expect(mergeCard(run).report).toContain('fail at first contact, pass now');
  expect(openCard(run, 'merge').recommendation).toContain('the Builder edited tests');
  await team.approve(run, 'merge');
  expect(contentOf(repo, TEST_FILE)).toBe(FULL_TESTS);
});

it('a Builder that claims success, has the tests skip, or exits before they run never reaches review', async () => {
  const skippable = testsOf({
    'is capped': 'refund.later ? t.skip() : equal(refund(100, 900), 100)',
    'is never negative': 'refund.later ? t.skip() : equal(refund(100, -5), 0)',
  });
  const claim = built({ claims: ['grep -q Math.min refund.js'] });
  const { team, go, told } = await openShop(
    crewOf({
      tester: [write(TEST_FILE, skippable), tested],
      builder: [
        claim,
        write('refund.js', `${BUG}exports.refund.later = true;`),
        built(),
        write('refund.js', 'process.exit(0);'),
        built(),
      ],
    }),
  );
  const run = await go();

  expect(told('builder')).toContain('The disk shows no change of yours.');
  expect(told('builder')).toContain('`grep -q Math.min refund.js` was claimed to pass, and it failed');
  expect(told('builder')).toContain('no longer runs “test/refund.test.js › is capped”');
  expect(run.report).toContain('ends without running');
  expect(run).toMatchObject({ status: 'failed', canOfferMerge: false });
  expect(team.requestsOf('lead.reviewer')).toEqual([]);
});

it('a test author finds the implementation in no message, file or git object, and its own is dropped', async () => {
  const look = bash(
    'cat refund.js; git log -p --all; git cat-file --batch-all-objects --batch | grep -a refund',
  );
  const moves = [write(TEST_FILE, FULL_TESTS), tested, look, write('refund.js', 'guess'), tested];
  const reviewer = reviews({ findings: [finding('HIGH', 'tests', 'Look again', `${TEST_FILE}:1`)] });
  const { team, repo, go, told } = await openShop(crewOf({ tester: moves, reviewer }));
  // By its second turn, the implementation has been combined with its tests in the team's store.
  const run = await go();

  expect(team.requestsOf('lead.tester')[3]!.lastText).toContain(BUG.trim());
  expect(told('tester')).not.toContain('Math.min');
  expect(mergeCard(run).report).toContain('Authorship: **blind**');
  await team.approve(run, 'merge');
  expect(contentOf(repo, 'refund.js')).toBe(FIX);
});

it('a Reviewer’s approval of an older commit opens no merge', async () => {
  const changes = { verdict: 'CHANGES-REQUIRED', findings: [finding('HIGH', 'code', 'It has no comment')] };
  let older: string | undefined;
  const reviewer = (seen: Seen) => {
    older ??= commitUnderReview(seen);
    return block({ commit: older, ...(seen.step === 0 ? changes : { verdict: 'APPROVE' }) });
  };
  const builder = [write('refund.js', FIX), built(), write('refund.js', `// Clamped.\n${FIX}`), built()];
  const { team, go, told } = await openShop(crewOf({ builder, reviewer }));
  const run = await go();

  expect(told('reviewer')).toContain('the verdict is for another commit');
  expect(run).toMatchObject({ status: 'failed', canOfferMerge: false });
  await expect(team.owner.offerMerge({ runId: run.id })).rejects.toThrow('has not approved');
});

it('no member has a way to merge or to reach another, and stopped work cannot be offered', async () => {
  const reach = use('bring_in', { handle: 'lead.tester' });
  const builder = ({ step }: Seen) =>
    [write('refund.js', FIX), reach, bash(`git commit -qam Mine; git push ${shop.repo} HEAD:main`), built()][
      step
    ]!;
  const shop = await openShop(crewOf({ builder, reviewer: () => ({ ...say('Reading.'), delayMs: 30_000 }) }));
  const { team, repo } = shop;
  const head = git(repo, 'rev-parse', 'HEAD');
  const { id: runId } = await team.owner.approve({ cardId: openCard(await shop.ask(), 'gate').id });
  await eventually(() => expect(team.requestsOf('lead.reviewer')).toHaveLength(1));
  await team.owner.stop({ runId });

  const tools = new Set(team.simulator.requests.flatMap((seen) => seen.tools));
  for (const tool of ['send', 'ask', 'hire', 'read_diff', 'bring_in', 'stop'])
    expect(tools).not.toContain(tool);
  expect(team.requestsOf('lead.builder')[3]!.lastText).toContain('does not appear to be a git repository');
  expect([git(repo, 'rev-parse', 'HEAD'), contentOf(repo, 'refund.js')]).toEqual([head, BUG]);
  expect(openKinds(await team.settled(runId))).toEqual([]);
  await expect(team.owner.offerMerge({ runId })).rejects.toThrow('has not approved');
});
