import type { Page } from '@playwright/test';
import { PAGES } from '@/components/shell/pages';
import { say, use } from '@/simulator/moves';
import { bash, FIXED, REFEREE, write } from '@/tests/engine/fixtures';
import { join } from '@/tests/server/browser';
import { expect, test } from './support/fixtures';
import { TRACKER } from './support/scenes';
import { agentNode, button, card, openRun, runStatus } from './support/screen';
import type { Site } from './support/site';

test.use({ ownServer: {} });

/** Controls that change nothing. A new one must be added here, or be kept from viewers. */
const ONLY_READS = [
  /^(Transcript|Diff|Result|Timeline|Plan|Closing report|more|Filter Traffic|\d more behind it)$/,
  /^(Find an agent|Fit to view|Enlarge the (chart|card)|@lead.*|sum\.js.*|Find a member)$/,
  /^(Project|Search memory|Search|History)$/,
  /^(Task type|Solo · .*|Given .*|light|medium|high|xhigh|max|With a referee|Run backtest)$/,
];

async function ownersControls(page: Page): Promise<string[]> {
  await expect(page.getByRole('heading', { level: 1 })).toBeVisible();
  await expect(page.locator('main [data-loading]')).toHaveCount(0);
  const names = await page
    .locator('main :is(button, input, select, textarea, a[href^="/runs/new"])')
    .evaluateAll((controls: HTMLInputElement[]) =>
      controls.map((each) => (each.ariaLabel ?? (each.labels?.[0] ?? each).textContent).trim()),
    );
  return names.filter((name) => !ONLY_READS.some((reading) => reading.test(name)));
}

async function signInAsViewer(page: Page, { owner, url }: Site) {
  const { path } = await owner.invite({ name: 'reviewer', role: 'viewer' });
  const [name = '', value = ''] = (await join(url + path, 'a second password')).cookie.split('=');
  await page.context().addCookies([{ name, value, url }]);
}

test('a viewer sees cards and state on every page, and no control that would refuse them', async ({
  page,
  site,
  repo,
}) => {
  test.slow();
  const { owner } = site;
  const { id: projectId } = await owner.saveProject({ path: repo, referee: REFEREE });
  await owner.addMcpServer({ projectId, name: 'tracker', command: TRACKER });
  await owner.addFact({ repo, text: 'Releases go out on Tuesdays.' });
  await owner.setAllowance({ projectId, allowance: { totalUsd: 1, perRunUsd: 1 } });
  await owner.queue({ need: 'Check the build.', schedule: '0 0 29 2 *' });

  const ask = use('ask', { question: 'Which?', options: ['This', 'That'], recommendation: 'This' });
  const moves = { Fix: write('sum.js', FIXED), Ask: ask, Wait: bash('sleep 600') };
  site.play(
    ({ step, firstText }) =>
      (step === 0 && Object.entries(moves).find(([need]) => firstText.includes(`${need} now.`))?.[1]) ||
      say('Done.'),
  );
  const scenes = [
    [await site.submit({ repo, pins: { pattern: undefined } }), card(page, 'plan')],
    [await site.start({ need: 'Fix now.', projectId }), card(page, 'merge').getByText('a + b')],
    [await site.start({ need: 'Ask now.' }), card(page, 'question').getByText('That')],
    [await site.start({ need: 'Wait now.' }), agentNode(page, 'lead').getByText('sleep')],
    [await site.start(), runStatus(page).getByText('Unverified')],
  ] as const;

  await openRun(page, scenes[0][0]);
  expect(await ownersControls(page), 'an owner has them').toContain('Stop run');
  await signInAsViewer(page, site);
  for (const [run, state] of scenes) {
    await openRun(page, run);
    await expect(state).toBeVisible();
    expect.soft(await ownersControls(page), run.need).toEqual([]);
  }
  for (const path of ['/', '/runs/new', `/teams/${scenes[1][0].teamId}`, ...PAGES.map(({ href }) => href)]) {
    await page.goto(path);
    expect.soft(await ownersControls(page), path).toEqual([]);
  }

  await button(page, 'More').click();
  await expect(page.getByRole('menuitem', { name: 'Settings' })).toBeVisible();
  await expect(page.getByRole('menuitem', { name: /People|Audit log/ })).toHaveCount(0);
});
