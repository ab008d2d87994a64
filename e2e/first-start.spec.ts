import { passwordLink } from '@/tests/server/browser';
import { expect, test } from './support/fixtures';
import { agentNode, alert, button, card, field, region, runStatus } from './support/screen';
import { PASSWORD } from './support/site';

test.use({ ownServer: { hasKey: false, signedIn: false } });

test('a new owner sets a password, merges the demo’s change and adds a key', async ({ page, site }) => {
  test.slow();
  const link = await passwordLink(site.home);
  const scripted = page.getByText('Scripted', { exact: true });

  await test.step('the one-time link sets the password, once', async () => {
    await page.goto('/settings');
    await expect(page.getByText('No password is set yet')).toBeVisible();
    await page.goto(link);
    const choose = async (first: string, again: string) => {
      await field(page, 'Password').fill(first);
      await field(page, 'Password again').fill(again);
      await button(page, 'Set password and sign in').click();
    };
    await choose(PASSWORD, 'another');
    await expect(alert(page)).toContainText('The two passwords differ');
    await choose('short', 'short');
    await expect(alert(page)).toContainText('Choose a password of 8');
    await choose(PASSWORD, PASSWORD);
    await expect(page.getByRole('heading', { name: 'Get started' })).toBeVisible();
    await page.goto(link);
    await expect(page.getByRole('heading', { name: 'This link no longer works' })).toBeVisible();
  });

  await test.step('only that password signs in again', async () => {
    await page.goto('/');
    await button(page, 'Sign out').click();
    await field(page, 'Password').fill('not the password');
    await button(page, 'Sign in').click();
    await expect(alert(page)).toContainText('That is not the password');
    await field(page, 'Password').fill(PASSWORD);
    await button(page, 'Sign in').click();
  });

  await test.step('each empty page says what to do next', async () => {
    await expect(button(page, 'Sign out')).toBeVisible();
    const next = {
      '/teams': 'Your first run forms',
      '/projects': 'Add a git repository',
      '/spend': 'Start a run, and its cost',
      '/calibrate': 'Add a project',
      '/memory': 'Add a project',
      '/standing': 'Queue a need to run next',
      '/connections': 'Add a server to a project',
      '/': 'Watch a team at work',
    };
    for (const [path, text] of Object.entries(next)) {
      await page.goto(path);
      await expect(page.getByRole('main')).toContainText(text);
    }
  });

  await test.step('the demo reaches a merged change', async () => {
    await button(page, 'Try the demo').click();
    await expect(card(page, 'plan')).toContainText('Scripted');
    await expect(button(page, /^Switch to/)).toHaveCount(0);
    await button(page, 'Approve plan').click();
    for (const handle of ['tax', 'discounts', 'due-dates']) {
      await expect(card(page, 'hire')).toContainText(`@lead wants to start @${handle}`);
      await expect(card(page, 'hire')).toContainText('Scripted');
      await button(page, 'Approve hire').click();
      await expect(agentNode(page, handle)).toBeVisible();
    }
    await expect(card(page, 'merge')).toContainText(/Referee before\s*failed.*Referee after\s*passed/s);
    await expect(card(page, 'merge')).toContainText('Math.round((cents * percent) / 100)');
    await button(page, 'Merge').click();
    await expect(page.getByText('Merged into your repository')).toBeVisible();
    await expect(runStatus(page)).toHaveText('done Passed');
    await expect(region(page, 'Org chart')).toContainText('4 agents');
  });

  await test.step('it is labelled as scripted everywhere, and makes no payoff row', async () => {
    await expect(scripted).toBeVisible();
    await button(page, 'Closing report').click();
    await expect(page.getByRole('dialog')).toContainText('scripted demo');
    const [team] = await site.owner.teams({});
    for (const path of ['/', '/teams', `/teams/${team!.id}`]) {
      await page.goto(path);
      await expect(scripted.first()).toBeVisible();
    }
    expect((await site.owner.exportPayoff({})).csv.trim().split('\n')).toHaveLength(1);
    expect(site.simulator.requests).toEqual([]);
  });

  await test.step('a real run needs a key, which is never shown again', async () => {
    await page.goto('/runs/new');
    await field(page, 'Need').fill('Name a colour.');
    await button(page, 'Plan this run').click();
    await expect(alert(page)).toContainText('key');

    await page.goto('/settings');
    await field(page, 'Anthropic API key').fill('two words');
    await button(page, 'Save key').click();
    await expect(alert(page)).toContainText('Paste the key alone');
    await field(page, 'Anthropic API key').fill(site.simulator.apiKey);
    await button(page, 'Save key').click();
    await expect(page.getByText('Using the key saved here.')).toBeVisible();
    await page.reload();
    expect(await page.content()).not.toContain(site.simulator.apiKey);

    await page.goto(`/runs/${(await site.start()).id}`);
    await expect(runStatus(page)).toContainText('done');
  });
});
