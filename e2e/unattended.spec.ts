import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { say } from '@/simulator/moves';
import { expect, test } from './support/fixtures';
import { TRACKER } from './support/scenes';

test.use({ ownServer: {} });

test('a queued need starts under an allowance, its cost is on the Spend page, and a cap holds the next', async ({
  page,
  site,
  repo,
}) => {
  site.play(() => say('Done.'));
  await site.owner.saveProject({ path: repo, name: 'Sums' });
  await page.goto('/standing');
  await page.getByRole('button', { name: 'Set allowance' }).click();
  await page.getByLabel('In all ($)').fill('5');
  await page.getByLabel('For one run ($)').fill('9');
  await page.getByRole('button', { name: 'Approve allowance' }).click();
  await expect(page.getByText('cannot be more than the allowance')).toBeVisible();
  await page.getByLabel('For one run ($)').fill('2');
  await page.getByRole('button', { name: 'Approve allowance' }).click();
  await expect(page.getByText('$5.00 left of $5.00')).toBeVisible();

  async function queue(need: string, when?: string) {
    await page.getByRole('button', { name: 'Queue a need' }).click();
    await page.getByLabel('Need', { exact: true }).fill(need);
    await page.getByLabel('Cap ($)').fill('1');
    if (when) await page.getByLabel('When').selectOption(when);
    await page.getByRole('button', { name: 'Queue it' }).click();
    await expect(page.getByRole('dialog')).toBeHidden();
  }
  await queue('Tidy the docs');
  await queue('Check the build', 'schedule');
  await expect(page.getByText('0 9 * * 1-5')).toBeVisible();
  await expect.poll(async () => (await site.owner.runs({})).at(-1)?.status).toBe('done');

  await page.goto('/spend');
  await expect(page.getByRole('table', { name: 'Spend by project' })).toContainText('Sums');
  await page.getByRole('button', { name: 'Set caps' }).click();
  await page.getByLabel('Daily cap ($)').fill('0.0001');
  await page.getByRole('button', { name: 'Save caps' }).click();
  await expect(page.getByText('of a $0.0001 cap')).toBeVisible();
  const held = await site.start();
  await page.goto(`/runs/${held.id}`);
  await expect(page.getByRole('article', { name: 'budget card' })).toContainText('daily or monthly cap');

  await page.goto('/standing');
  await queue('Write the release notes', held.id);
  await expect(page.getByRole('listitem').filter({ hasText: 'release notes' })).toContainText(
    'The run before it is held.',
  );
});

test('a webhook gets a trial notice, and an MCP tool is added and marked safe', async ({
  page,
  site,
  repo,
}) => {
  const bodies: string[] = [];
  const receiver = createServer(async (request, response) => {
    bodies.push(await text(request));
    response.setHeader('connection', 'close').end();
  }).listen(0, '127.0.0.1');
  await once(receiver.unref(), 'listening');
  await site.owner.saveProject({ path: repo, name: 'Sums' });

  await page.goto('/connections');
  await page.getByRole('button', { name: 'Add webhook' }).click();
  await page
    .getByLabel('Address')
    .fill(`http://127.0.0.1:${(receiver.address() as AddressInfo).port}/private-topic`);
  await page.getByLabel('Format').selectOption('ntfy');
  await page.getByRole('button', { name: 'Save webhook' }).click();
  await expect(page.getByText(/^whsec_/)).toBeVisible();
  expect(bodies).toEqual([expect.stringMatching(/^Headcount will send its notices here/)]);

  await page.getByRole('button', { name: 'Add server' }).click();
  await page.getByLabel('Name').fill('tracker');
  await page.getByLabel('Address or command').fill(TRACKER);
  await page.getByLabel('Secrets').fill('TOKEN=private-token');
  await page.getByRole('button', { name: 'Connect' }).click();
  await page.getByLabel('variables is safe').click();
  await expect(page.getByLabel('variables is safe')).toBeChecked();
  await expect(page.getByLabel('file_ticket is safe')).not.toBeChecked();

  await page.goto('/audit');
  await expect(page.getByRole('main')).toContainText('tracker');
  expect(await page.content()).not.toMatch(/private-topic|private-token/);
});
