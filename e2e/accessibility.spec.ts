import AxeBuilder from '@axe-core/playwright';
import type { Page } from '@playwright/test';
import { PAGES } from '@/components/shell/pages';
import { VIEWPORT } from '@/playwright.config';
import { say } from '@/simulator/moves';
import { FIXED, REFEREE, write } from '@/tests/engine/fixtures';
import { cast } from '@/tests/support/cast';
import { expect, test } from './support/fixtures';
import { button, card, field, openRun, PHONE, transcript } from './support/screen';

/** Looks at the page as it stands: light on a desktop, then dark on a phone. */
async function audit(page: Page) {
  await expect(field(page, 'Loading')).toHaveCount(0);
  for (const [colorScheme, viewport] of [
    ['light', VIEWPORT],
    ['dark', PHONE],
  ] as const) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize(viewport);
    const { violations } = await new AxeBuilder({ page })
      .options({ resultTypes: ['violations'] })
      .setLegacyMode()
      .analyze();
    const findings = violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
    expect.soft(findings, `${page.url()}, ${colorScheme}`).toEqual([]);
    const width = await page.evaluate(() => document.documentElement.scrollWidth);
    expect.soft(width, `${page.url()} must not scroll sideways`).toBeLessThanOrEqual(viewport.width);
  }
}

test('no page has a serious axe finding, or is wider than a phone', async ({ page, site, repo }) => {
  test.slow();
  // Colours are judged once they have settled.
  await page.emulateMedia({ reducedMotion: 'reduce' });
  site.play(
    cast({ lead: [write('sum.js', FIXED), say('Fixed:\n\n```js\nconst sum = 1 + 2; // "three"\n```')] }),
  );
  await site.owner.saveProject({ path: repo, name: 'Audited', referee: REFEREE });
  const run = await site.submit({ repo, referee: REFEREE });

  await openRun(page, run);
  await audit(page);
  await button(page, 'Approve plan').click();
  await expect(card(page, 'merge')).toContainText('a + b');
  await transcript(page, 'lead').getByText('write_file').click();
  await audit(page);
  await page.getByRole('tab', { name: 'Timeline' }).click();
  await button(page, 'Search Headcount').click();
  await audit(page);

  for (const path of ['/', '/runs/new', `/teams/${run.teamId}`, ...PAGES.map(({ href }) => href)]) {
    await page.goto(path);
    await expect(page.getByRole('heading', { level: 1 }), path).toBeVisible();
    await audit(page);
  }
  await page.context().clearCookies();
  await page.goto('/sign-in');
  await audit(page);
});

test('on a phone, the menu leads to every page, and a chosen theme outlasts a reload', async ({ page }) => {
  const background = () => expect(page.locator('body'));
  await page.setViewportSize(PHONE);
  await page.goto('/');
  await background().toHaveCSS('background-color', 'rgb(250, 250, 250)');
  await button(page, 'More').click();
  await expect(page.getByRole('menuitem')).toHaveCount(PAGES.length);
  await page.getByRole('menuitem', { name: 'Settings' }).click();
  await expect(page).toHaveURL('/settings');

  await button(page, 'Theme').click();
  await page.getByRole('menuitemradio', { name: 'Dark' }).click();
  await expect
    .poll(() => page.context().cookies())
    .toContainEqual(expect.objectContaining({ value: 'dark' }));
  await page.reload();
  await background().toHaveCSS('background-color', 'rgb(11, 11, 13)');
});
