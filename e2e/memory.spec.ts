import { readFileSync } from 'node:fs';
import { say, use } from '@/simulator/moves';
import { FIXED, REFEREE, write } from '@/tests/engine/fixtures';
import { cast } from '@/tests/support/cast';
import { git, writeFiles } from '@/tests/support/repository';
import { expect, test } from './support/fixtures';
import { alert, button, card, field, openRun } from './support/screen';

const memoryOf = (repo: string) => `/memory?${new URLSearchParams({ repo })}`;

test('a fact is added, found, turns stale, is corrected and exported', async ({ page, site, repo }) => {
  await site.owner.addFact({ repo, text: 'Releases go out on Tuesdays.' });
  const facts = page.getByRole('list', { name: 'Facts' }).getByRole('listitem');
  const dialog = page.getByRole('dialog');
  await page.goto(memoryOf(repo));

  await button(page, 'Add fact').click();
  await field(dialog, 'Fact').fill('The <b>sum</b> subtracts.');
  await field(dialog, 'Cited lines').fill('sum.js:7');
  await button(dialog, 'Save fact').click();
  await expect(alert(page)).toContainText('There is no sum.js:7');
  await field(dialog, 'Cited lines').fill('sum.js:1');
  await button(dialog, 'Save fact').click();
  await expect(facts).toHaveText([/The <b>sum<\/b> subtracts\.lessonsum\.js:1/, /Tuesdays/]);

  writeFiles(repo, { 'sum.js': FIXED });
  git(repo, 'commit', '-am', 'Add');
  await field(page, 'Search memory').fill('subtracting');
  await page.keyboard.press('Enter');
  await expect(facts).toHaveText([/Stale/]);

  await button(facts, 'Edit').click();
  await field(dialog, 'Fact').fill('The sum no longer subtracts.');
  await button(dialog, 'Save fact').click();
  await expect(facts).toHaveText([/no longer subtracts\.lessonsum\.js:1/]);
  await button(facts, 'History').click();
  await expect(dialog.getByRole('listitem')).toHaveText([/no longer/, /<b>.*superseded/]);
  await button(dialog, 'Close').click();

  const download = page.waitForEvent('download');
  await page.getByRole('link', { name: 'Export MEMORY.md' }).click();
  const exported = readFileSync(await (await download).path(), 'utf8');
  expect(exported).toMatch(/## Lessons\n\n- The sum no longer subtracts\..*\n- Releases.*\n$/);

  await button(facts, 'Remove this fact').click();
  await button(dialog, 'Remove').click();
  await expect(page.getByText('No fact has those words')).toBeVisible();
});

test('an agent’s correction is a card, and its proven work a receipt', async ({ page, site, repo }) => {
  const wrong = await site.owner.addFact({ repo, text: 'The sum subtracts on purpose.' });
  const correction = use('remember', { kind: 'lesson', text: 'The sum should add.', replaces: wrong.id });
  site.play(cast({ lead: [correction, write('sum.js', FIXED), say('Fixed.')] }));
  await openRun(page, await site.start({ need: 'Make sum add.', repo, referee: REFEREE }));

  const leave = page.getByRole('article').filter({ hasText: 'a fact in memory is false' });
  await expect(leave).toContainText(/subtracts on purpose.*should add/s);
  await leave.getByRole('button', { name: /^(Allow|Approve)/ }).click();
  await expect(card(page, 'merge')).toBeVisible();

  await page.goto(memoryOf(repo));
  await expect(page.getByRole('list', { name: 'Facts' }).getByRole('listitem')).toHaveText([
    /Make sum add.*proven by the referee/,
    /should add.*vouched for by the owner/,
  ]);
});
