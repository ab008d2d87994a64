import { test as bare } from '@playwright/test';
import { bearer, command, passwordLink } from '@/tests/server/browser';
import { openInstallation } from '@/tests/support/installation';
import { expect, test } from './support/fixtures';
import { startOidcProvider } from './support/oidc-provider';
import { alert, button, card, field, openRun } from './support/screen';

test.describe('with a second person', () => {
  test.use({ ownServer: {} });

  test('an invited viewer watches, decides once made an owner, and is out once removed', async ({
    page,
    site,
    browser,
  }) => {
    const run = await site.submit();
    const guest = await (await browser.newContext({ baseURL: site.url })).newPage();

    await page.goto('/people');
    await button(page, 'Invite').click();
    await field(page, 'Name').fill('Reviewer');
    await button(page, 'Make link').click();
    await guest.goto(await field(page, 'Link').inputValue());
    await button(page, 'Done').click();
    await field(guest, 'Password').fill('a second password');
    await field(guest, 'Password again').fill('a second password');
    await button(guest, 'Set password and sign in').click();
    await button(guest, 'Sign out').click();
    await field(guest, 'Name').fill('reviewer');
    await field(guest, 'Password').fill('a second password');
    await button(guest, 'Sign in').click();
    await expect(button(guest, 'Sign out')).toBeVisible();

    await guest.goto('/people');
    await expect(guest.getByText('This page is for owners')).toBeVisible();
    await openRun(guest, run);
    await expect(card(guest, 'plan')).toContainText('Only an owner can answer');

    await field(page, 'Role of reviewer').selectOption('owner');
    await expect.poll(async () => (await site.owner.people({}))[1]?.role).toBe('owner');
    await guest.reload();
    await button(guest, 'Approve plan').click();
    await expect(button(guest, 'Approve plan')).toBeHidden();

    await button(page, 'Remove reviewer').click();
    await button(page, 'Remove').click();
    await expect(field(page, 'Role of reviewer')).toBeHidden();
    await guest.goto('/');
    await expect(guest).toHaveURL('/sign-in');
    await guest.context().close();

    await page.getByRole('link', { name: 'Audit log' }).click();
    await expect(page.getByRole('list', { name: 'Decisions' }).getByRole('listitem')).toContainText([
      /owner.*remove person.*reviewer/,
      /reviewer.*approve plan card.*\$20\.00/,
      /owner.*set role/,
    ]);
  });
});

test('a token is shown once, and works until it is revoked', async ({ page, site }) => {
  await page.goto('/people');
  await button(page, 'New token').click();
  await field(page, 'Name').fill('CI');
  await button(page, 'Make token').click();
  const token = await field(page, 'Token').inputValue();
  expect((await command(site.url, bearer(token), 'runs')).status).toBe(200);

  await page.reload();
  await button(page, 'Remove the token CI').click();
  expect(await page.content()).not.toContain(token);
  await button(page, 'Remove').click();
  await expect(page.getByText('No tokens')).toBeVisible();
  expect((await command(site.url, bearer(token), 'runs')).status).toBe(401);
});

test('no page breaks the content security policy, and injected markup runs nothing', async ({
  page,
  site,
}) => {
  const violations: string[] = [];
  await page.exposeFunction('report', (violation: string) => violations.push(violation));
  await page.addInitScript(`document.addEventListener('securitypolicyviolation', (event) =>
    report(location.pathname + ' ' + event.effectiveDirective + ' ' + event.blockedURI))`);

  const run = await site.start();
  await page.goto('/');
  const linked = await page
    .locator('nav a')
    .evaluateAll((links) => links.map((link) => link.getAttribute('href')!));
  for (const path of new Set([...linked, '/runs/new', `/runs/${run.id}`, '/people', '/audit'])) {
    await page.goto(path);
    await expect(button(page, 'Sign out')).toBeEnabled();
  }
  expect(violations).toEqual([]);

  await page.evaluate(
    `document.body.insertAdjacentHTML('beforeend', '<img src="data:," onerror="report(\\'ran\\')">')`,
  );
  await expect.poll(() => violations).toEqual(['/audit script-src-attr inline']);
});

bare('an OIDC account signs in only once a link has tied it to a person', async ({ page }) => {
  const provider = await startOidcProvider();
  const headcount = await openInstallation({ env: provider.env });
  try {
    const { url } = await headcount.serve();
    const continueAs = async (sub: string) => {
      provider.account.sub = sub;
      await button(page, 'Continue with Company login').click();
    };
    await page.goto(await passwordLink(headcount.home));
    await continueAs('first-account');
    await button(page, 'Sign out').click();

    await continueAs('another-account');
    await expect(alert(page)).toContainText('That account has not been invited');
    await continueAs('first-account');
    await expect(button(page, 'Sign out')).toBeVisible();
    await page.goto(`${url}/people`);
    await expect(page.getByRole('list', { name: 'People' })).toContainText('Single sign-on');
  } finally {
    provider.close();
    await headcount.close();
  }
});
