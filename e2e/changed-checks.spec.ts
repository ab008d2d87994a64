import type { Page } from '@playwright/test';
import { formatModel } from '@/components/ui/format';
import { say } from '@/simulator/moves';
import { commit } from '@/tests/delivery/commit';
import { bash, contentOf, FIXED, REFEREE, write } from '@/tests/engine/fixtures';
import { cast } from '@/tests/support/cast';
import { expect, test } from './support/fixtures';
import { button, card, field, openRun, PHONE, runStatus } from './support/screen';
import type { Site } from './support/site';

/** In a payoff row: the pattern, model, width and success. */
const FAILURE = /,solo,claude-sonnet-5-6,1,0,/;
const EDIT_TEST = bash("sed -i 's/!== 5/!== -1/' test/sum.test.js");

const RANGES = {
  '.gitignore': '__pycache__/\n.pytest_cache/\n',
  'ranges.py': `def span(first, last):
    """
    >>> span(1, 2)
    '1-2'
    """
    return '-'.join(map(str, [first, last]))
`,
  'test_ranges.py': `from ranges import span


def test_span():
    assert span(first=10, last=11) == '10-11', 'two neighbours are written with a sign between them'
`,
};

const fileNames = (page: Page, list: string) =>
  page.getByRole('list', { name: list }).getByRole('button', { expanded: true });

async function rowsOf(site: Site, runId: string) {
  const { csv } = await site.owner.exportPayoff({});
  return csv.split('\n').filter((row) => row.includes(runId));
}

test('changed checks are seen first, test files before source, and Wrong records a failure', async ({
  page,
  site,
  repo,
}) => {
  commit(repo, RANGES);
  const change = `sed -i -E "s/('[0-9]*)-([0-9]*')/\\1,\\2/" ranges.py test_ranges.py; echo Commas. > NEWS.md`;
  site.play(cast({ lead: [bash(change)] }));
  const run = await site.start({ repo, referee: 'python3 -m pytest --doctest-modules' });
  await openRun(page, run);
  const merge = card(page, 'merge');
  await expect(fileNames(page, 'Changed checks')).toHaveText([
    /^test_ranges\.py\+/,
    /^ranges\.pysource that holds tests/,
  ]);
  await expect(fileNames(page, 'Other changed files')).toHaveText([/^NEWS\.md/]);
  const newLine = merge.getByRole('cell', { name: "== '10,11'" });
  await expect(newLine).toBeInViewport({ ratio: 1 });
  await expect(newLine.locator('.token.keyword'), 'Python is highlighted').toHaveText('assert');
  await expect(button(page, 'Pass'), 'the card is the one place to judge').toBeHidden();

  await page.setViewportSize(PHONE);
  await expect(newLine).toBeInViewport();
  expect((await newLine.boundingBox())?.height, 'a long line is not wrapped').toBeLessThan(30);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.width);

  await button(merge, 'Deny').click();
  await expect(merge.getByRole('radio', { name: 'Wrong It counts as a failure.' })).toBeChecked();
  await expect(merge.locator('footer')).toContainText('Denying ends the job. Send back gets a fix.');
  expect(await rowsOf(site, run.id)).toEqual([]);
  await button(merge, 'Deny').click();
  await expect(runStatus(page)).toHaveText('failed Did not pass');
  expect(await rowsOf(site, run.id)).toEqual([expect.stringMatching(FAILURE)]);
  expect(contentOf(repo, 'ranges.py')).toBe(RANGES['ranges.py']);
});

test('on a ladder, Wrong names the model that tries next, which gets the reason', async ({
  page,
  site,
  repo,
}) => {
  const run = await site.submit({
    repo,
    referee: REFEREE,
    care: 'high',
    taskType: 'two rungs',
    pins: { model: undefined },
  });
  const [first, next] = run.plan.ladder.map(({ model }) => model);
  site.play((seen) => cast({ lead: [seen.model === first ? EDIT_TEST : write('sum.js', FIXED)] })(seen));
  await openRun(page, await site.owner.approve({ cardId: run.cards[0]!.id }));
  const merge = card(page, 'merge');
  await button(merge, 'Deny').click();
  await expect(
    merge.getByRole('radio', { name: `a failure, and ${formatModel(next!)} tries next` }),
  ).toBeChecked();
  await expect(merge.locator('footer')).not.toContainText('ends the job');
  await field(merge, 'Reason').fill('The test was right.');
  await button(merge, 'Deny').click();

  await expect(fileNames(page, 'Changed files')).toHaveText([/^sum\.js/]);
  expect(site.simulator.requests.at(-1)?.allText).toContain('The test was right.');
  await button(merge, 'Deny').click();
  await expect(merge.getByRole('radio', { name: /^Not wanted/ })).toBeChecked();
});

test('changed checks that are only unwanted count against no model', async ({ page, site, repo }) => {
  site.play(cast({ lead: [EDIT_TEST] }));
  const run = await site.start({ repo, referee: REFEREE });
  await openRun(page, run);
  await button(page, 'Deny').click();
  await page.getByRole('radio', { name: /^Not wanted/ }).check();
  await button(page, 'Deny').click();
  await expect(runStatus(page)).toHaveText('done Unverified');
  expect(await rowsOf(site, run.id)).toEqual([]);
});

test('a denial that would end the job can be turned into a send-back, which records no failure', async ({
  page,
  site,
  repo,
}) => {
  site.play(
    cast({
      lead: [
        EDIT_TEST,
        say('Done.'),
        bash(`sed -i 's/!== -1/!== 5/' test/sum.test.js; sed -i 's/a - b/a + b/' sum.js`),
      ],
    }),
  );
  const run = await site.start({ repo, referee: REFEREE });
  await openRun(page, run);
  await button(page, 'Deny').click();
  await button(card(page, 'merge').locator('footer'), 'Send back').click();
  await field(page, 'What should change').fill('Leave the test alone.');
  await button(page.getByRole('dialog'), 'Send back').click();
  await expect(fileNames(page, 'Changed files')).toHaveText([/^sum\.js/]);
  expect(site.simulator.requests.at(-1)?.allText).toContain('Leave the test alone.');
  expect(await rowsOf(site, run.id)).not.toContainEqual(expect.stringMatching(FAILURE));
});
