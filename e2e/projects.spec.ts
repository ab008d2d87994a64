import { git, writeFiles } from '@/tests/support/repository';
import { expect, test } from './support/fixtures';
import { alert, button, card, field } from './support/screen';

const SECRET = 'made-up-token-0123456789';

test.describe('with no key yet', () => {
  test.use({ ownServer: { hasKey: false } });

  test('Home leads from the key to a suggested project to the first need', async ({ page, site, repo }) => {
    writeFiles(repo, { 'package.json': '{"scripts":{"test":"node test/sum.test.js"}}' });
    git(repo, 'add', '--all');
    git(repo, 'commit', '-m', 'Add a test script');
    await page.goto('/');
    await expect(page.getByText('apart from any Claude subscription')).toBeVisible();
    await field(page, 'Anthropic API key').fill(site.simulator.apiKey);
    await button(page, 'Save key').click();
    await expect(button(page, 'Save key')).toBeHidden();

    await button(page, 'Add project').click();
    await field(page, 'Set-up command').fill('true');
    await field(page, 'Repository path').fill(`file://${repo}`);
    await field(page, 'Repository path').blur();
    await expect(field(page, 'Referee')).toHaveValue('npm test');
    await expect(field(page, 'Set-up command')).toHaveValue('true');
    await button(page, 'Save project').click();
    await expect(page.getByRole('link', { name: 'check the project' })).toBeVisible();

    await page.getByRole('link', { name: 'Start a run' }).click();
    await field(page, 'Need').fill('Make sum add.');
    await button(page, 'Plan this run').click();
    await expect(card(page, 'plan')).toBeVisible();
    const [run] = await site.owner.runs({});
    expect((await site.owner.run({ runId: run!.id })).referee).toMatchObject({ command: 'npm test' });
  });
});

test('a file to copy in is refused until it exists, and the form says who can read it', async ({
  page,
  site,
  repo,
}) => {
  writeFiles(repo, { '.git/info/exclude': '.env' });
  await site.owner.saveProject({ path: repo, name: 'Copier' });
  await page.goto('/projects');
  await button(page, 'Edit Copier').click();
  await page.getByText('Environment').first().click();
  await expect(page.getByText('such as .env. Agents can read them.')).toBeVisible();
  await field(page, 'Files to copy in').fill('.env');
  await button(page, 'Save project').click();
  await expect(alert(page)).toContainText('.env does not exist');
  writeFiles(repo, { '.env': '' });
  await button(page, 'Save project').click();
  await expect(page.getByRole('listitem').filter({ hasText: repo })).toContainText('Copied in: .env');
});

test('a check names what is missing, and a credential is kept through edits without being shown', async ({
  page,
  site,
  repo,
}) => {
  const setup = 'test -n "$TOKEN"';
  const { id } = await site.owner.saveProject({ path: repo, name: 'Shop', setup, referee: 'no-such-runner' });
  await page.goto('/projects');
  const row = page.getByRole('listitem').filter({ hasText: repo });
  const edit = async (group: string, fill: () => Promise<void>) => {
    await button(page, 'Edit Shop').click();
    await page.getByText(group).first().click();
    await fill();
    await button(page, 'Save project').click();
  };

  await edit('Environment', async () => {
    await button(page, 'Add credential').click();
    await field(page, 'Name of credential 1').fill('TOKEN');
    await field(page, 'Secret of credential 1').fill('short');
  });
  await expect(alert(page)).toContainText('make it a variable');
  await field(page, 'Secret of credential 1').fill(SECRET);
  await button(page, 'Save project').click();
  await expect(row).toContainText('Credentials: TOKEN');
  await button(row, 'Check project').click();
  await expect(row).toContainText(/Not ready.*The program no-such-runner is not in the sandbox/);

  await edit('More on the referee', async () => {
    await field(page, 'Referee').fill('');
    await button(page, 'Add package').click();
    await field(page, 'Folder of package 1').fill('test');
    await field(page, 'Command of package 1').fill('ls sum.test.js');
  });
  await expect(row).toContainText('Packages: test');
  await expect(row).not.toContainText('Not ready');
  await button(row, 'Check project').click();
  await expect(row).toContainText('Ready: the referee passes');
  await page.reload();
  expect(await page.content()).not.toContain(SECRET);

  await edit('Environment', () => button(page, 'Remove credential 1').click());
  await expect(row).not.toContainText('Credentials');
  await site.owner.removeProject({ id });
});
