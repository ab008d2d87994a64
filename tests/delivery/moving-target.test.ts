import { expect, test } from 'vitest';
import { say } from '@/simulator/moves';
import { bash, brokenRepository, contentOf, FIXED, REFEREE, write } from '../engine/fixtures';
import { cast, openCard, startEngine } from '../support/engine';
import { git } from '../support/repository';
import { commit } from './commit';
import { fixes, mergeCards, offerIn, pathsIn } from './fixtures';

const STRICTER = "require('node:assert').equal(require('../sum.js').sum(2, 3, 4), 9);\n";

test('an approval merges nothing once the branch has moved, and a fresh card holds a commit that the referee has seen', async () => {
  const headcount = await startEngine({ script: fixes });
  const repo = brokenRepository();
  const first = await headcount.run({ repo, referee: REFEREE });
  const tip = commit(repo, { 'other.txt': 'theirs' });
  await expect(headcount.approve(first, 'merge')).rejects.toThrow(/Nothing was merged yet: main has moved/);
  expect(git(repo, 'rev-parse', 'HEAD')).toBe(tip);

  const second = await headcount.settled(first.id);
  const { commit: offered, before, after } = offerIn(second);
  expect(mergeCards(second).map(({ status }) => status)).toEqual(['open', 'withdrawn']);
  expect([before, after]).toMatchObject([{ commit: tip }, { commit: offered, result: 'pass' }]);
  expect(pathsIn(second)).toEqual(['sum.js']);
  expect((await headcount.owner.diff({ runId: first.id })).files).toMatchObject([{ path: 'sum.js' }]);
  expect(await headcount.approve(second, 'merge')).toMatchObject({
    status: 'done',
    mergedAs: git(repo, 'rev-parse', 'HEAD'),
  });
  expect(git(repo, 'rev-parse', 'HEAD^@')).toBe(tip);
});

test('work is judged by the tests that the branch gained meanwhile, and is mended on top of them', async () => {
  const repo = brokenRepository();
  const moves = [
    write('sum.js', FIXED),
    say('Done.'),
    bash('cat test/sum.test.js'),
    write('sum.js', 'exports.sum = (...all) => all.reduce((a, b) => a + b);\n'),
  ];
  const headcount = await startEngine({
    script(seen) {
      if (seen.step === 0) commit(repo, { 'test/sum.test.js': STRICTER });
      return cast({ lead: moves })(seen);
    },
  });
  const run = await headcount.run({ repo, referee: REFEREE });
  expect(offerIn(run).after).toMatchObject({ result: 'fail', restored: [] });
  expect(run.outcome).toBe('fail');
  expect(openCard(run, 'merge').recommendation).toContain('Send it back');

  await headcount.owner.sendBack({ cardId: openCard(run, 'merge').id });
  const mended = await headcount.settled(run.id);
  expect(headcount.requestsOf('lead')[2]!.lastText).toContain('5 == 9');
  expect(headcount.requestsOf('lead')[3]!.lastText).toContain('sum(2, 3, 4)');
  expect(offerIn(mended).after).toMatchObject({ result: 'pass', restored: [] });
  expect(pathsIn(mended)).toEqual(['sum.js']);
  expect(mended.outcome).toBe('pass');
});

test('a run whose work fails on the moved branch does not end as done', async () => {
  const repo = brokenRepository();
  const headcount = await startEngine({ script: fixes });
  const first = await headcount.run({ repo, referee: REFEREE });
  commit(repo, { 'test/sum.test.js': STRICTER });
  await expect(headcount.approve(first, 'merge')).rejects.toThrow('main has moved');
  const ended = await headcount.deny(await headcount.settled(first.id), 'merge');
  expect(ended).toMatchObject({ status: 'failed', outcome: 'fail' });
  expect(await headcount.rows()).toMatchObject([{ success: true }]);
});

test('with no referee, a clean merge goes ahead though the branch has moved', async () => {
  const headcount = await startEngine({ script: fixes });
  const repo = brokenRepository();
  const run = await headcount.run({ repo });
  commit(repo, { 'other.txt': 'theirs' });
  expect((await headcount.approve(run, 'merge')).status).toBe('done');
  expect([contentOf(repo, 'sum.js'), contentOf(repo, 'other.txt')]).toEqual([FIXED, 'theirs']);
});

test.each([
  ['nothing', []],
  ['the tests', ['test/**']],
])(
  'a conflict is explained, and sent back it is resolved in the head’s checkout, holding out %s',
  async (_, holdout) => {
    const resolved = `// Theirs.\n${FIXED}`;
    const look = bash('cat sum.js other.txt; git log --all -p | grep -c "2, 3"');
    const headcount = await startEngine({
      script: cast({ lead: [write('sum.js', FIXED), say('Done.'), look, write('sum.js', resolved)] }),
    });
    const repo = brokenRepository();
    const { id } = await headcount.run({ repo, referee: REFEREE, holdout });
    commit(repo, { 'other.txt': 'theirs\n' });
    await expect(headcount.approve(await headcount.show(id), 'merge')).rejects.toThrow('fresh card');
    const run = await headcount.settled(id);
    const tip = commit(repo, { 'sum.js': '// Theirs.\nexports.sum = () => 0;\n' });
    await expect(headcount.approve(run, 'merge')).rejects.toThrow(/conflicts .* in sum\.js/);
    expect(git(repo, 'rev-parse', 'HEAD')).toBe(tip);

    await headcount.owner.sendBack({ cardId: openCard(run, 'merge').id });
    const again = await headcount.settled(id);
    const seen = headcount.requestsOf('lead')[3]!.lastText;
    expect(seen).toMatch(/<<<<<<<.*a \+ b.*=======.*Theirs.*theirs/s);
    expect(seen).toContain(`theirs\n${holdout.length > 0 ? 0 : 1}`);
    await headcount.approve(again, 'merge');
    expect(contentOf(repo, 'sum.js')).toBe(resolved);
    expect(git(repo, 'ls-files')).toBe('other.txt\nsum.js\ntest/sum.test.js');
  },
);

test('a card shows the commits that a base ref brings with it', async () => {
  const headcount = await startEngine({ script: fixes });
  const repo = brokenRepository();
  git(repo, 'switch', '--create', 'feature');
  commit(repo, { 'feature.txt': 'half done' });
  git(repo, 'tag', 'preview');
  git(repo, 'switch', 'main');
  commit(repo, { 'other.txt': 'theirs' });

  const run = await headcount.run({ repo, referee: REFEREE, base: 'preview' });
  expect(pathsIn(run)).toEqual(['feature.txt', 'sum.js']);
  expect(offerIn(run).notes.join()).toContain('started from preview');
  await headcount.approve(run, 'merge');
  expect(git(repo, 'ls-files')).toBe('feature.txt\nother.txt\nsum.js\ntest/sum.test.js');
});
