import path from 'node:path';
import { say } from '@/simulator/moves';
import { REFEREE } from '@/tests/engine/fixtures';
import { expect, test } from './support/fixtures';
import { alert, button, card, field, openRun, region, runStatus } from './support/screen';

test('a project is refused until its path is a repository, and can be edited and removed', async ({
  page,
  repo,
}) => {
  await page.goto('/projects');
  await button(page, 'Add project').click();
  await button(page, 'Save project').click();
  await expect(alert(page)).toContainText('The repository path is empty');
  await field(page, 'Name').fill('Sums');
  await field(page, 'Repository path').fill(path.join(repo, 'missing'));
  await button(page, 'Save project').click();
  await expect(alert(page)).toContainText(path.join(repo, 'missing'));
  await expect(field(page, 'Name')).toHaveValue('Sums');
  await field(page, 'Repository path').fill(repo);
  await button(page, 'Save project').click();

  await button(page, 'Edit Sums').click();
  await field(page, 'Referee').fill(REFEREE);
  await button(page, 'Save project').click();
  const project = page.getByRole('listitem').filter({ hasText: repo });
  await expect(project).toContainText(`Referee: ${REFEREE}`);
  await button(page, 'Remove Sums').click();
  await button(page, 'Remove').click();
  await expect(project).toBeHidden();
});

test('the catalog refuses a model without a price, and takes one on another server', async ({
  page,
  site,
}) => {
  await page.goto('/settings');
  await button(page, 'Add model').click();
  const fill = async (values: Record<string, string>) => {
    for (const [label, value] of Object.entries(values)) await field(page, label).fill(value);
    await button(page, 'Save model').click();
  };
  await fill({
    'Model id': 'local-1',
    Label: 'Local',
    'Context tokens': '32000',
    'Most output tokens': '4000',
  });
  await expect(alert(page)).toContainText('A price is a number');
  await fill({ Input: '0', Output: '0', 'Cache 5 min': '0', 'Cache 1 h': '0', 'Cache read': '0' });
  await expect(alert(page)).toContainText('A price of zero would hide spend');
  await fill({ 'Server address': site.simulator.url, 'That server’s key': 'a-key-of-its-own' });

  const row = page.getByRole('row', { name: /Local/ });
  await expect(row).toContainText('own key');
  expect(await page.content()).not.toContain('a-key-of-its-own');
  await button(page, 'Remove Local').click();
  await button(page, 'Remove').click();
  await expect(page.getByRole('dialog')).toBeHidden();
  await expect(row).toBeHidden();
});

test('a search service is saved without showing its key, and can be removed', async ({ page }) => {
  await page.goto('/settings');
  await field(page, 'Search address').fill('search.example.com');
  await field(page, 'Its key').fill('a-search-key');
  await button(page, 'Save service').click();
  await expect(alert(page)).toContainText('starts with http');
  await field(page, 'Search address').fill('https://search.example.com');
  await field(page, 'A search ($)').fill('0.005');
  await button(page, 'Save service').click();
  await expect(page.getByText('at $0.005 a search')).toBeVisible();
  expect(await page.content()).not.toContain('a-search-key');
  await button(page, 'Remove the search service').click();
  await button(page, 'Remove').click();
  await expect(page.getByText('agents cannot search')).toBeVisible();
});

test('the value of a success must be an amount', async ({ page }) => {
  await page.goto('/settings');
  await field(page, 'high ($)').fill('plenty');
  await button(page, 'Save values').click();
  await expect(alert(page)).toContainText('must be an amount of dollars');
});

test('a bad need or budget gets one message, and what was typed is kept', async ({ page }) => {
  await page.goto('/runs/new');
  await button(page, 'Plan this run').click();
  await expect(alert(page)).toContainText('The need is empty');
  await field(page, 'Need').fill('Name a colour.');
  await page.getByText('Steer the planner').click();
  for (const budget of ['abc', '-1']) {
    await field(page, 'Budget ($)').fill(budget);
    await button(page, 'Plan this run').click();
    await expect(alert(page)).toContainText('The budget must be an amount of dollars');
    await expect(page.getByText('The budget must be an amount of dollars')).toHaveCount(1);
  }
  await expect(field(page, 'Need')).toHaveValue('Name a colour.');

  await field(page, 'Budget ($)').fill('');
  await page.getByText('The referee’s files').click();
  await field(page, 'Holdout').fill('hidden/**');
  await button(page, 'Plan this run').click();
  await expect(alert(page)).toContainText('Held-out files are for a referee');
});

test('a market with no command to run is decided by the judge’s criteria', async ({ page, site }) => {
  site.play(({ tools }) => say(tools.length > 0 ? 'Tally.' : 'WINNER: A'));
  await page.goto('/runs/new');
  await field(page, 'Need').fill('Name the product.');
  await page.getByText('Steer the planner').click();
  await field(page, 'Pattern').selectOption('market');
  await field(page, 'Judge’s criteria').fill('Short, and easy to spell.');
  await expect(page.getByRole('complementary', { name: 'Likely plan' })).toContainText('Market');
  await button(page, 'Plan this run').click();
  await button(card(page, 'plan'), 'Approve plan').click();

  await expect(runStatus(page)).toContainText('done');
  await expect(region(page, 'Market board').getByRole('img', { name: 'chosen' }).first()).toBeVisible();
  expect(site.simulator.requests.at(-1)!.allText).toContain('Short, and easy to spell.');
});

test('an unknown run shows where to go instead', async ({ page }) => {
  await page.goto('/runs/none');
  await expect(page.getByRole('link', { name: 'Go to Runs' })).toBeVisible();
});

test('a page that breaks says so, and leaves the others in reach', async ({ page, site }) => {
  await openRun(page, await site.start());
  await expect(runStatus(page)).toContainText('done');
  const timeline = page.getByRole('tab', { name: 'Timeline' });
  await expect(timeline).toBeEnabled();
  await page.route('/_next/static/**', async (route) => {
    const response = await route.fetch();
    await ((await response.text()).includes('Moment of the run')
      ? route.abort()
      : route.fulfill({ response }));
  });
  await timeline.click();
  await expect(page.getByText('This page could not be shown')).toBeVisible();
  await page.getByRole('link', { name: 'Spend' }).click();
  await expect(page.getByRole('heading', { name: 'Spend', exact: true })).toBeVisible();
  await page.unrouteAll({ behavior: 'ignoreErrors' });
});
