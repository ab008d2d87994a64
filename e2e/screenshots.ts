// Takes the pictures in docs/images from the scripted demo. Build first.
// Given a CSV of payoff rows, it takes the Payoff page's too.
import { readFileSync } from 'node:fs';
import { chromium } from '@playwright/test';
import { packagePath } from '@/lib/core/package-path';
import { launchOptions, VIEWPORT } from '@/playwright.config';
import { agentNode, button, card, field, openRun } from './support/screen';
import { openSite } from './support/site';

const [rows] = process.argv.slice(2);
const site = await openSite();
const browser = await chromium.launch(launchOptions);
try {
  const page = await browser.newPage({
    baseURL: site.url,
    viewport: VIEWPORT,
    deviceScaleFactor: 4 / 3,
    reducedMotion: 'reduce',
  });
  page.setDefaultTimeout(120_000);
  await page.context().addCookies(site.cookies);
  async function take(name: string) {
    await page.mouse.move(0, 0);
    await page.evaluate('document.activeElement.blur()');
    // The org chart glides into place.
    await page.waitForTimeout(500);
    await page.screenshot({ path: packagePath('docs/images', `${name}.webp`), type: 'webp', quality: 82 });
  }

  await openRun(page, await site.owner.startDemo({}));
  await button(page, 'Approve plan').click();
  for (const handle of ['tax', 'discounts', 'due-dates']) {
    await card(page, 'hire')
      .filter({ hasText: `start @${handle}` })
      .waitFor();
    if (handle === 'due-dates') await take('run');
    await button(page, 'Approve hire').click();
    await agentNode(page, handle).waitFor();
  }
  await button(page, 'Merge').waitFor();
  await button(page, 'Enlarge the card').click();
  await take('merge');
  await button(page, 'Merge').click();
  await page.getByText('Merged into your repository').waitFor();
  await page.getByRole('tab', { name: 'Timeline' }).click();
  await field(page, 'Moment of the run').fill('100');
  await take('timeline');

  if (rows) {
    await site.owner.importPayoff({ csvBase64: readFileSync(rows).toString('base64') });
    await page.goto('/payoff');
    await page.locator('[data-point]').first().waitFor();
    await page.getByRole('heading', { name: 'Each pattern against solo' }).evaluate((heading) => {
      scrollTo(0, heading.getBoundingClientRect().top - 60);
    });
    await take('payoff');
  }
} finally {
  await browser.close();
  await site.close();
}
