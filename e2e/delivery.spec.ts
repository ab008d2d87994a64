import { say } from '@/simulator/moves';
import { block } from '@/tests/crew/story';
import { commit } from '@/tests/delivery/commit';
import { bash, contentOf, FIXED, REFEREE, write } from '@/tests/engine/fixtures';
import { cast } from '@/tests/support/cast';
import { git } from '@/tests/support/repository';
import { expect, test } from './support/fixtures';
import { alert, button, card, field, openRun, region, runStatus } from './support/screen';

const referee = 'node --test --test-reporter=tap test/sum.test.js';
const TESTS = {
  'test/sum.test.js': `const { test } = require('node:test');
test('adds two numbers', () => require('node:assert').equal(require('../sum.js').sum(2, 3), 5));
test('is a function', () => require('../sum.js').sum(0, 0));
`,
};

test('work is sent back with a comment on a line, merged after the branch has moved, and deployed', async ({
  page,
  site,
  repo,
}) => {
  commit(repo, TESTS);
  const deploy = { command: 'true', check: 'cat "$HEADCOUNT_REPOSITORY/up.txt"' };
  const project = await site.owner.saveProject({ path: repo, deploy });
  site.play(cast({ lead: [write('sum.js', FIXED), say('Fixed.'), bash('echo "// Adds." >> sum.js')] }));
  await openRun(page, await site.start({ repo, referee }));
  const merge = card(page, 'merge');
  await expect(merge.getByRole('list', { name: 'Tests that changed' })).toHaveText(
    /^1 newly passing.*adds two numbers$/,
  );

  await button(merge, 'Comment on line 1 of sum.js').click();
  await page.keyboard.type('Say what it does.');
  await button(merge, 'Send back with 1 comment').click();
  await button(page.getByRole('dialog'), 'Send back').click();
  await expect(merge).toContainText('// Adds.');
  expect(site.simulator.requests[2]?.lastText).toMatch(/sum\.js, line 1 .*\nSay what it does\./);

  commit(repo, { 'other.txt': 'theirs' });
  await button(merge, 'Merge').click();
  await expect(merge).toContainText('main had commits that the work lacked');
  await button(merge, 'Merge').click();
  await button(card(page, 'deploy'), 'Deploy').click();
  await expect(card(page, 'deploy')).toContainText(/Not verified live: the live check failed.*No such file/s);
  expect(contentOf(repo, 'sum.js')).toContain('// Adds.');

  commit(repo, { 'up.txt': 'ok' });
  await button(card(page, 'deploy'), 'Check again').click();
  await expect(
    page.getByRole('paragraph').filter({ hasText: 'Verified live: the live check passed.' }).first(),
  ).toBeVisible();
  await site.owner.removeProject({ id: project.id });
});

test('line comments and an edited commit message survive a reload, and that message is the commit’s', async ({
  page,
  site,
  repo,
}) => {
  site.play(cast({ lead: [write('sum.js', FIXED)] }));
  await openRun(page, await site.start({ repo, referee: REFEREE }));
  const merge = card(page, 'merge');
  const message = 'Add in sum\n\nIt subtracted, so "2 + 3" came to -1.';
  await button(merge, 'Comment on line 1 of sum.js').click();
  await page.keyboard.type('Say what it does.');
  await merge.getByText(/^Commit:/).click();
  await merge.getByLabel('Commit message').fill(message);

  await page.reload();
  await expect(merge.getByRole('textbox', { name: 'Comment on line 1 of sum.js' })).toHaveValue(
    'Say what it does.',
  );
  await expect(button(merge, 'Send back with 1 comment')).toBeVisible();
  await merge.getByText('Commit: Add in sum').click();
  await expect(merge.getByLabel('Commit message')).toHaveValue(message);

  await button(merge, 'Merge').click();
  await expect(page.getByText('Merged into your repository')).toBeVisible();
  const [subject, body, trailer] = git(repo, 'log', '-1', '--format=%B').split('\n\n');
  expect(`${subject}\n\n${body}`).toBe(message);
  expect(trailer).toMatch(/^Co-authored-by: Headcount/);
  expect(await page.evaluate(() => Object.keys(localStorage)), 'the drafts are forgotten').toEqual([]);
});

test('ticking the box keeps the agents’ commits', async ({ page, site, repo }) => {
  site.play(cast({ lead: [write('sum.js', FIXED)] }));
  await openRun(page, await site.start({ repo, referee: REFEREE }));
  const merge = card(page, 'merge');
  await merge.getByText(/^Commit:/).click();
  await merge.getByLabel('Keep the agents’ commits').check();
  await button(merge, 'Merge').click();
  await expect(page.getByText('Merged into your repository')).toBeVisible();
  expect(git(repo, 'log', '-1', '--format=%ae')).toBe('headcount@localhost');
});

test('a green suite reads "no regressions", takes the owner’s commits, and is left as a branch', async ({
  page,
  site,
  repo,
}) => {
  commit(repo, { ...TESTS, 'sum.js': FIXED });
  site.play(cast({ lead: [write('notes.md', 'Notes.\n')] }));
  await openRun(page, await site.start({ repo, referee }));
  const [merge, dialog] = [card(page, 'merge'), page.getByRole('dialog')];
  await expect(merge).toContainText(
    /Unproven\. No regressions.*Referee before\s*passed.*Referee after\s*passed/s,
  );

  await button(merge, 'Try it yourself').click();
  commit(await dialog.locator('pre').innerText(), { 'mine.txt': 'mine' });
  await button(dialog, 'Hand back my commits').click();
  await expect(merge).toContainText('mine.txt');

  await button(merge, 'Leave as branch').click();
  await field(dialog, 'Branch').fill('two words');
  await button(dialog, 'Leave as branch').click();
  await expect(alert(page)).toContainText('cannot name a branch');
  await field(dialog, 'Branch').fill('notes');
  await button(dialog, 'Leave as branch').click();
  await expect(page.getByText('On the branch notes', { exact: true })).toBeVisible();
  expect(git(repo, 'diff', '--name-only', 'main', 'notes')).toBe('mine.txt\nnotes.md');
});

test('acceptance tests are offered on the plan card, and once signed they make a pass', async ({
  page,
  site,
  repo,
}) => {
  const command = 'node test/accept.js';
  const tests = "require('node:assert').equal(require('../sum.js').sum(4, 5), 9);\n";
  site.play(
    cast({
      'lead.tester': [write('test/accept.js', tests), block({ command })],
      lead: [write('sum.js', FIXED)],
    }),
  );
  await openRun(page, await site.submit({ repo }));
  await page.getByRole('radio', { name: /^Write acceptance tests first adds \$10\.00/ }).check();
  await button(page, 'Approve plan').click();

  await expect(card(page, 'gate')).toContainText(`Headcount ran ${command} on the base, and it fails`);
  await expect(card(page, 'gate').getByRole('list', { name: 'Changed files' })).toContainText('sum(4, 5), 9');
  await expect(region(page, 'Budget')).toContainText('$30.00 cap');
  await button(page, 'Sign').click();
  await expect(card(page, 'merge')).toContainText(/Referee before\s*failed.*Referee after\s*passed/s);
  await button(page, 'Merge').click();
  await expect(runStatus(page)).toHaveText('done Passed');
  expect(contentOf(repo, 'test/accept.js')).toBe(tests);
});
