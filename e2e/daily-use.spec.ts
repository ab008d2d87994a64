import { say } from '@/simulator/moves';
import { hire, MANAGED, together, write } from '@/tests/engine/fixtures';
import { cast } from '@/tests/support/cast';
import { expect, test } from './support/fixtures';
import { report, WAIT } from './support/scenes';
import { agentNode, button, card, field, openLive, region, trafficLines, transcript } from './support/screen';

test('cards are answered out of order from the keyboard, and notified while the owner is away', async ({
  page,
  site,
}) => {
  await page.context().grantPermissions(['notifications']);
  await page.addInitScript('document.hasFocus = () => false');
  await openLive(page, '/');
  await button(page, 'Notifications').click();
  await button(page, 'Turn on').click();
  await expect(page.getByText('Notifications are on')).toBeVisible();
  await page.keyboard.press('Escape');

  site.play(cast({ lead: [together(hire('first'), hire('second'), hire('third')), WAIT] }));
  const { id: runId } = await site.start({ ...MANAGED, hires: 'ask' });
  const notified = () =>
    page.evaluate(async () =>
      (await (await navigator.serviceWorker.ready).getNotifications()).map(({ body }) => body),
    );
  await expect.poll(notified).toContainEqual(expect.stringContaining('@third'));
  await expect(region(page, 'At a glance')).toContainText(/3 cards\s*from 1 run.*Spent today\s*\$/s);

  await page.keyboard.press('k');
  await expect(card(page, 'hire')).toContainText('@third');
  await page.keyboard.press('d');
  await page.keyboard.type('Just a kid');
  await page.keyboard.press('Enter');
  await button(page, '1 more behind it').click();
  await page.getByRole('menuitemradio', { name: /@second/ }).click();
  await expect(button(page, '1 more behind it')).toBeFocused();
  await page.keyboard.press('a');
  await page.keyboard.press('Enter');
  await expect(card(page, 'hire')).toContainText('@first');
  expect((await site.owner.run({ runId })).cards.filter(({ kind }) => kind === 'hire')).toMatchObject([
    { status: 'open' },
    { status: 'approved', detail: { handle: 'second' } },
    { status: 'denied', answer: 'Just a kid' },
  ]);
});

test('the palette finds a Traffic line, and its run can be scrubbed through', async ({ page, site }) => {
  site.play(
    cast({ lead: [hire('counter'), WAIT, say('All counted.')], counter: [report('Eleven marmosets.')] }),
  );
  const { id: runId } = await site.start(MANAGED);
  await expect.poll(async () => (await site.owner.run({ runId })).status).toBe('done');

  await page.goto('/teams');
  await button(page, 'Search Headcount').click();
  await page.getByRole('combobox').fill('marmoset');
  await expect(page.getByRole('option', { selected: true })).toContainText('Eleven marmosets.');
  await page.keyboard.press('Enter');
  await expect(trafficLines(page).and(page.locator('[aria-current]'))).toContainText('Eleven marmosets.');

  await page.getByRole('tab', { name: 'Timeline' }).click();
  const { lanes } = await site.owner.timeline({ runId });
  await expect(field(page, 'Who worked when').getByRole('listitem')).toHaveCount(lanes.length);
  await field(page, 'Moment of the run').fill('0');
  await expect(page.getByRole('tabpanel')).toContainText(/Working\s*0 agents\s*Spent\s*\$0\.00/);
  await expect(agentNode(page, 'counter')).toContainText('Not started');
  await expect(region(page, 'Traffic')).not.toContainText('marmosets');
  await page.getByRole('tab', { name: 'Result' }).click();
  await expect(region(page, 'Traffic')).toContainText('marmosets');

  await page.keyboard.press('ControlOrMeta+k');
  await page.getByRole('combobox').fill('new run');
  await page.keyboard.press('Enter');
  await expect(page).toHaveURL('/runs/new');
});

test('a long transcript opens at its end, and reads back to its start with no step lost', async ({
  page,
  site,
}) => {
  const steps = 105;
  site.play(({ step }) => (step < steps ? write(`step-${step}.txt`, 'x') : say('All written.')));
  const { id: runId } = await site.start();
  await expect.poll(async () => (await site.owner.run({ runId })).status, { timeout: 90_000 }).toBe('done');
  await page.goto(`/runs/${runId}`);
  await page.getByRole('tab', { name: 'Transcript' }).click();
  const calls = transcript(page, 'lead').locator('summary');
  await expect(calls.last()).toContainText(`step-${steps - 1}.txt`);
  await expect(calls.first()).not.toContainText('step-0.txt');
  await button(transcript(page, 'lead'), 'Show earlier').click();
  await expect(calls).toHaveText(Array.from({ length: steps }, (_, n) => `write_file step-${n}.txt`));
});
