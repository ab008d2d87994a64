import { rmSync } from 'node:fs';
import { say } from '@/simulator/moves';
import { commit, makeHistory, REFEREE } from '@/tests/calibration/history';
import { write } from '@/tests/engine/fixtures';
import { expect, test } from './support/fixtures';
import { button, card, field } from './support/screen';
import { SONNET } from './support/site';

test.use({ ownServer: {} });

test('tasks are found, edited and raced, and the result names a shape', async ({ page, site }) => {
  test.slow();
  const repo = makeHistory('a', 'b', 'c');
  commit(repo, 'Write the <b>manual</b>', { 'README.md': 'Hello' });
  await site.owner.saveProject({ path: repo, name: 'Shop', referee: REFEREE });
  site.play(({ step, model, firstText }) =>
    step === 0 && model === SONNET ? write(/src\/\w/.exec(firstText)?.[0] ?? 'src/b', 'mine') : say('Done.'),
  );
  const task = (text: string) =>
    page.getByRole('list', { name: 'Tasks' }).getByRole('listitem').filter({ hasText: text });

  await page.goto('/calibrate');
  await button(page, 'Find tasks').click();
  await expect(page.getByText(/in 5 commits/)).toBeVisible();
  await page.reload();
  await expect(page.getByText('3 tasks in 5 commits.')).toBeVisible({ timeout: 120_000 });
  await page.getByText('It changes no tests').click();
  await expect(page.getByText('Write the <b>manual</b>')).toBeVisible();

  await button(task('Fix c'), 'Drop').click();
  await expect(button(task('Fix c'), 'Keep')).toBeVisible();
  await button(task('Fix a'), 'Edit').click();
  await field(page, 'Need').fill('Fill src/a');
  await button(page, 'Save').click();
  await expect(task('Fill src/a')).toBeVisible();

  for (const model of [/Fable/, /Opus/]) await page.getByRole('checkbox', { name: model }).uncheck();
  await button(page, 'See the cost').click();
  await expect(card(page, 'plan')).toContainText('on up to 2 tasks');
  expect(site.simulator.requests).toEqual([]);
  await button(page, /^Approve/).click();

  await expect(page.getByRole('heading', { name: 'Result', exact: true })).toBeVisible({ timeout: 120_000 });
  await expect(page.getByText(/^At medium care, use Sonnet 5.6 alone/)).toBeVisible();
  await expect(page.getByRole('figure')).toContainText('Sonnet 5.6 alone: 2 of 2');
  rmSync(repo, { recursive: true });
});
