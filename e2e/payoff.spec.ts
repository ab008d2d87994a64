import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { formatPayoffCsv } from '@/lib/payoff/csv';
import { file, HEADER, tries, VOTE } from '@/tests/payoff/fixtures';
import { expect, test } from './support/fixtures';
import type { Site } from './support/site';

const importRows = (site: Site, taskType: string) => {
  const rows = [
    ...tries(40, 80, { costUsd: 0.1 }).toReversed(),
    ...tries(80, 80, { model: 'large', costUsd: 2 }),
    ...tries(64, 80, { ...VOTE, costUsd: 0.3, predicted: 0.3 }),
  ];
  const csv = formatPayoffCsv(rows.map((row) => ({ ...row, taskType })));
  return site.owner.importPayoff({ csvBase64: Buffer.from(csv).toString('base64') });
};

async function choose(page: Page, buffer: Buffer) {
  await page.getByLabel('CSV file').setInputFiles({ name: 'rows.csv', mimeType: 'text/csv', buffer });
}

test.describe('with no rows', () => {
  test.use({ ownServer: {} });

  test('a file is previewed, imported once and exported without formulas', async ({ page }) => {
    const rows = file(HEADER, 'bugfix,=1+1,solo,<b>small</b>,1,1,0.5', 'bugfix,t1,solo,small,1,perhaps,0.5');
    const dialog = page.getByRole('dialog');
    await page.goto('/payoff');
    await page.getByRole('button', { name: 'Import CSV' }).click();

    await choose(page, file('name,score'));
    await expect(dialog.getByRole('alert')).toContainText('no header row');

    await choose(page, rows);
    await expect(dialog).toContainText('1 new row, 0 already here, 1 unreadable');
    await expect(dialog).toContainText('Line 3: success "perhaps"');
    await expect(page.getByText('No results yet')).toBeVisible();
    await dialog.getByRole('button', { name: 'Import 1 row' }).click();
    await dialog.getByRole('button', { name: 'Done' }).click();
    await page.waitForURL('/payoff?type=bugfix');
    await expect(page.getByRole('table', { name: 'Shapes' })).toContainText('Solo · <b>small</b>');

    await page.getByRole('button', { name: 'Import CSV' }).click();
    await choose(page, rows);
    await expect(dialog).toContainText('0 new rows, 1 already here');
    await dialog.getByRole('button', { name: 'Cancel' }).click();

    const download = page.waitForEvent('download');
    await page.getByRole('link', { name: 'Export CSV' }).click();
    expect(readFileSync(await (await download).path(), 'utf8')).toContain("bugfix,'=1+1,solo,");
  });

  test('a verdict becomes a point that opens its run', async ({ page, site }) => {
    const { id: runId } = await site.start();
    await expect.poll(async () => (await site.owner.run({ runId })).outcome).toBe('unverified');
    await page.goto('/payoff');
    await expect(page.getByText('No results yet')).toBeVisible();

    await site.owner.verdict({ runId, verdict: 'pass' });
    await expect(page.getByText('1 row on 1 task')).toBeVisible();
    await expect(page.getByText('Not enough evidence: no team has had a first try')).toBeVisible();
    await page.getByRole('figure', { name: 'Success against cost' }).locator('[data-point]').click();
    await page.getByRole('link', { name: runId }).click();
    await expect(page).toHaveURL(`/runs/${runId}`);
  });
});

test('a team is set against the solo that its cost buys, on a phone too', async ({ page, site }) => {
  await importRows(site, 'one & other');
  await importRows(site, 'a first type');
  await page.setViewportSize({ width: 375, height: 800 });
  await page.goto('/payoff?type=a+first+type');
  await page.getByLabel('Task type').selectOption('one & other');
  await page.waitForURL('/payoff?type=one+%26+other');

  const cells = page.getByRole('table', { name: 'Each pattern against solo' }).getByRole('cell');
  await expect(cells).toContainText(['Vote ×3 · small', 'Beats solo', /\+30\.0.*paired on 80/, /^small50%/]);
  await expect(page.getByRole('table', { name: 'Shapes' }).getByText('Frontier')).toHaveCount(3);
  await expect(page.getByRole('table', { name: 'Predicted against actual' })).toContainText('Too wary');
  await expect(page.locator('[data-point]')).toHaveCount(5);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
});

test('the backtest shows the replay of the settings on screen', async ({ page, site }) => {
  await importRows(site, 'backtested');
  const result = page.getByRole('table', { name: 'Backtest' });
  await page.goto('/payoff?type=backtested');

  for (const referee of [true, false]) {
    const { planner } = await site.owner.replayPayoff({ taskType: 'backtested', referee });
    await page.getByLabel('With a referee').setChecked(referee);
    await expect(result).toBeHidden();
    await page.getByRole('button', { name: 'Run backtest' }).click();
    await expect(result.getByRole('row', { name: 'The planner' })).toContainText(
      `${planner.solved} of 60$${planner.costUsd.toFixed(2)}`,
    );
    await expect(result.getByRole('row', { name: 'Always large' })).toContainText('60 of 60$120.00');
  }
});
