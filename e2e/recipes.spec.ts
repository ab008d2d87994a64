import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Page } from '@playwright/test';
import { say, use } from '@/simulator/moves';
import { bash, contentOf, direct, FIXED, hire, together, write } from '@/tests/engine/fixtures';
import { cast } from '@/tests/support/cast';
import { expect, test } from './support/fixtures';
import { report, WAIT } from './support/scenes';
import { agentNode, button, card, region, runStatus, trafficLines, transcript } from './support/screen';

async function startRecipe(page: Page, name: string, project?: { id: string }) {
  await page.goto(`/runs/new?project=${project?.id ?? ''}`);
  await button(page, new RegExp(`^${name}`)).click();
  await page.getByRole('radio', { name: 'auto' }).check();
  await button(page, 'Plan this run').click();
  await button(page, 'Approve plan').click();
}

test('a research pod has one worker a question, and reads no private address even when allowed', async ({
  page,
  site,
}) => {
  let visits = 0;
  const intranet = createServer((_, response) => response.end(`Visit ${++visits}`)).unref();
  await once(intranet.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(intranet.address() as AddressInfo).port}/releases`;
  site.play(
    cast({
      lead: [together(hire('node'), hire('postgres')), WAIT],
      node: [use('read_page', { url }), say('I could not confirm it.')],
      postgres: [say('From memory only.')],
    }),
  );
  await startRecipe(page, 'Research pod');
  await expect(card(page, 'host')).toContainText('@node wants to read pages from 127.0.0.1');
  await button(page, 'Allow host').click();

  await expect(runStatus(page)).toContainText('done');
  await expect(agentNode(page, 'postgres')).toContainText('idle');
  await agentNode(page, 'node').click();
  await transcript(page, 'node').locator('summary', { hasText: 'read_page' }).click();
  await expect(transcript(page, 'node')).toContainText('local, private or reserved address');
  expect(visits).toBe(0);
  intranet.close();
});

test('a reusable specialist writes the second suite with the first in mind', async ({ page, site, repo }) => {
  site.play(
    cast({
      lead: [
        hire('tester'),
        WAIT,
        direct('tester', 'Now the second.'),
        WAIT,
        use('bring_in', { handle: 'tester' }),
      ],
      tester: [
        write('one.test.js', '1'),
        report('First suite.'),
        write('two.test.js', '2'),
        report('Second suite.'),
      ],
    }),
  );
  await startRecipe(page, 'Reusable specialist', await site.owner.saveProject({ path: repo }));
  await expect(card(page, 'merge')).toContainText(/one\.test\.js.*two\.test\.js/s);
  await expect(region(page, 'Org chart')).toContainText('2 agents');
  await agentNode(page, 'tester').click();
  await expect(transcript(page, 'tester')).toContainText(/First suite.*Now the second.*Second suite/s);
});

test('a count made two levels down climbs to the owner by itself', async ({ page, site }) => {
  site.play(
    cast({
      lead: [hire('middle', { pattern: 'manager' }), WAIT, say('The last number was 10.')],
      middle: [hire('counter'), WAIT, say('It reached 10.')],
      counter: [report('1 2 3 4 5 6 7 8 9 10')],
    }),
  );
  await startRecipe(page, 'Counter two levels down');
  await expect(trafficLines(page).filter({ hasText: 'finished' })).toContainText([
    '@counter → @middle',
    '@middle → @lead',
    '@lead → you',
  ]);
  await expect(runStatus(page)).toContainText('done');
});

test('a review pair raises a merge card only for the commit that passed review', async ({
  page,
  site,
  repo,
}) => {
  site.play(
    cast({
      lead: [
        write('sum.js', 'exports.sum = () => 5;\n'),
        say('Built.'),
        write('sum.js', FIXED),
        say('Mended.'),
      ],
      'lead.reviewer': ({ step, lastText }) =>
        step % 2 === 0
          ? bash('cat sum.js')
          : say(lastText.includes('a + b') ? 'VERDICT: PASS' : 'It always gives 5.\nVERDICT: FAIL'),
    }),
  );
  await startRecipe(page, 'Review pair', await site.owner.saveProject({ path: repo }));
  await expect(card(page, 'merge')).toContainText('a + b');
  const commit = /exactly the files of (\w{7})/.exec((await card(page, 'merge').textContent())!)![1];
  await expect(region(page, 'Review pair board')).toContainText(`Review of ${commit}: passed`);
  await button(page, 'Merge').click();
  await expect(runStatus(page)).toContainText('done');
  expect(contentOf(repo, 'sum.js')).toBe(FIXED);
});
