import { writeFileSync } from 'node:fs';
import { say, use } from '@/simulator/moves';
import { REFEREE } from '@/tests/engine/fixtures';
import { cast } from '@/tests/support/cast';
import { latch } from '@/tests/support/installation';
import { expect, test } from './support/fixtures';
import { alert, button, card, field, transcript } from './support/screen';

const MB = 2 ** 20;

test('files that are picked, pasted or dropped reach the agent, whose edit reads as a highlighted diff', async ({
  page,
  site,
  repo,
}) => {
  const edit = use('edit_file', { path: 'sum.js', old_text: 'a - b', new_text: 'a + b /* added */' });
  const go = latch();
  site.play(cast({ lead: ({ step }) => (step === 0 ? edit : go.opened.then(() => say('Done.'))) }));
  const project = await site.owner.saveProject({ path: repo, name: 'Attached', referee: REFEREE });
  const give = (label: string, type: 'paste' | 'drop', name: string) =>
    field(page, label).evaluate(
      (element, { type, name }) => {
        const data = new DataTransfer();
        data.items.add(new File([`The text of ${name}`], name));
        const init = { bubbles: true, clipboardData: data, dataTransfer: data };
        element.dispatchEvent(type === 'paste' ? new ClipboardEvent(type, init) : new DragEvent(type, init));
      },
      { type, name },
    );

  await page.goto(`/runs/new?project=${project.id}`);
  await field(page, 'Need').fill('Fix the sum.');
  await field(page, 'Files to attach').setInputFiles({
    name: 'empty.log',
    mimeType: 'text/plain',
    buffer: Buffer.from(' '),
  });
  await expect(button(page, 'Remove empty.log')).toBeVisible();
  await give('Need', 'paste', 'pasted.log');
  await expect(button(page, 'Remove pasted.log')).toBeVisible();
  await button(page, 'Plan this run').click();
  await expect(alert(page)).toContainText('empty.log is empty');
  await button(page, 'Remove empty.log').click();
  await page.getByText('Starting point and web access').click();
  await field(page, 'Start from').fill('no-such-branch');
  await button(page, 'Plan this run').click();
  await expect(alert(page)).toContainText('no-such-branch');
  await field(page, 'Start from').fill('HEAD');
  await button(page, 'Plan this run').click();
  await button(page, 'Approve plan').click();

  await transcript(page, 'lead').getByText('edit_file').click();
  await expect(transcript(page, 'lead').locator('.diff-code-insert .token.comment')).toHaveText(
    '/* added */',
  );
  expect(site.simulator.requests.at(-1)!.allText).toContain('The text of pasted.log');
  await give('Message to @lead', 'drop', 'dropped.log');
  await expect(button(page, 'Remove dropped.log')).toBeVisible();
  await field(page, 'Message to @lead').fill('Read this.');
  await button(page, 'Send').click();
  await expect(field(page, 'Attachments')).toBeHidden();
  go.open();
  await expect.poll(() => site.simulator.requests.at(-1)!.allText).toContain('The text of dropped.log');
});

test('20 MB of files are taken, and a refusal of more loses nothing that was typed', async ({ page }) => {
  const picture = await page.screenshot({ clip: { x: 0, y: 0, width: 8, height: 8 } });
  function padded(name: string, bytes: number) {
    const file = test.info().outputPath(name);
    writeFileSync(file, Buffer.concat([picture], bytes));
    return file;
  }
  const attached = field(page, 'Attachments').getByRole('listitem');
  await page.goto('/runs/new');
  await field(page, 'Need').fill('Say what these show.');

  await field(page, 'Files to attach').setInputFiles(padded('huge.png', 4 * MB));
  await expect(attached).toHaveCount(1);
  await button(page, 'Plan this run').click();
  await expect(alert(page)).toContainText('huge.png is over 3.7 MB');
  await button(page, 'Remove huge.png').click();

  const eight = Array.from({ length: 8 }, (_, n) => padded(`${n}.png`, 2.5 * MB));
  await field(page, 'Files to attach').setInputFiles(eight);
  await expect(attached).toHaveCount(8);
  await field(page, 'Files to attach').setInputFiles(padded('one-more.png', 1));
  await expect(alert(page).filter({ hasText: 'at most 20 MB in all' })).toBeVisible();
  await expect(attached).toHaveCount(8);
  await expect(field(page, 'Need')).toHaveValue('Say what these show.');

  await button(page, 'Plan this run').click();
  await expect(card(page, 'plan')).toBeVisible();
});
