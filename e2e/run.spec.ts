import type { WebSocketRoute } from '@playwright/test';
import { say, use } from '@/simulator/moves';
import { BROKEN, bash, contentOf, FIXED, hire, MANAGED, REFEREE, write } from '@/tests/engine/fixtures';
import { cast } from '@/tests/support/cast';
import { latch } from '@/tests/support/installation';
import { git, writeFiles } from '@/tests/support/repository';
import { expect, test } from './support/fixtures';
import { report, WAIT } from './support/scenes';
import {
  agentNode,
  alert,
  button,
  card,
  confirm,
  deny,
  field,
  openRun,
  region,
  runStatus,
  trafficLines,
  transcript,
} from './support/screen';

test('a need becomes a plan, a live run and a merged change', async ({ page, site, repo }) => {
  const go = latch();
  const fix = { ...write('sum.js', FIXED), text: 'It subtracts.' };
  site.play(cast({ lead: ({ step }) => (step === 0 ? fix : go.opened.then(() => say('Fixed the sign.'))) }));
  await site.owner.saveProject({ path: repo, name: 'Arithmetic', referee: REFEREE });

  await page.goto('/runs/new');
  await field(page, 'Need').fill('Fix the failing test.');
  await expect(page.getByRole('complementary', { name: 'Likely plan' })).toContainText(
    'Planning may spend up to',
  );
  await button(page, 'Plan this run').click();
  await field(page, 'Amount in dollars').fill('abc');
  await button(page, 'Approve plan').click();
  await expect(alert(page)).toContainText('must be an amount of dollars');
  await field(page, 'Amount in dollars').fill('3.50');
  await button(page, 'Approve plan').click();

  await expect(region(page, 'Budget')).toContainText('$3.50 cap');
  await expect(agentNode(page, 'lead')).toContainText('working');
  await expect(transcript(page, 'lead')).toContainText('It subtracts.');
  await page.getByRole('tab', { name: 'Diff' }).click();
  await expect(page.getByRole('tabpanel')).toContainText('a + b');
  go.open();

  await expect(card(page, 'merge')).toContainText(/Referee before\s*failed.*Referee after\s*passed/s);
  await expect(card(page, 'merge')).toContainText(/a - b.*a \+ b/s);
  expect(contentOf(repo, 'sum.js')).toBe(BROKEN);
  await expect(page).toHaveTitle('Fix the failing test. · Headcount');
  await button(page, 'Enlarge the card').click();
  await expect.poll(async () => (await card(page, 'merge').boundingBox())?.width).toBeGreaterThan(1400);

  writeFiles(repo, { 'sum.js': 'not committed yet' });
  await button(page, 'Merge').click();
  await expect(alert(page)).toContainText('sum.js');
  expect(contentOf(repo, 'sum.js')).toBe('not committed yet');
  git(repo, 'checkout', 'sum.js');
  await button(page, 'Merge').click();
  await expect(runStatus(page)).toHaveText('done Passed');
  expect(contentOf(repo, 'sum.js')).toBe(FIXED);
});

test('a plan can be switched, pinned and denied, and no agent starts', async ({ page, site }) => {
  await openRun(page, await site.submit({ pins: { pattern: undefined, model: undefined } }));
  const pick = page.getByRole('list', { name: 'Shapes compared' }).getByRole('listitem').first();
  const other = button(page, /^Switch to/).first();
  const shape = (await other.getAttribute('aria-label'))!.replace('Switch to ', '');
  await other.click();
  await expect(pick).toContainText(shape);

  await page.getByText('Pin something else').click();
  await field(page, 'Pattern').selectOption('solo');
  await field(page, 'Width').fill('3');
  await button(page, 'Plan again').click();
  await expect(alert(page)).toContainText(/width/i);
  await field(page, 'Pattern').selectOption('committee');
  await button(page, 'Plan again').click();
  await expect(pick).toContainText('Committee ×3');
  await expect(field(page, 'Amount in dollars')).toHaveValue('20.00');

  await deny(page, 'Not today');
  await expect(runStatus(page)).toContainText('stopped');
  await expect(page.getByText('Not today').first()).toBeVisible();
  expect(site.simulator.requests.filter(({ tools }) => tools.includes('bash'))).toEqual([]);
});

test('switching to a ladder keeps all its rungs', async ({ page, site, repo }) => {
  await openRun(
    page,
    await site.submit({ repo, referee: REFEREE, taskType: 'new', pins: { pattern: 'manager' } }),
  );
  await button(page, /^Switch to Solo.*→/).click();
  await expect(
    page.getByRole('list', { name: 'Shapes compared' }).getByRole('listitem').first(),
  ).toContainText(/^Solo.*→.*Pick/);
});

test('no Traffic line is missing or doubled after a reload or a dropped connection', async ({
  page,
  site,
}) => {
  site.play(() => bash('sleep 600'));
  let connection: WebSocketRoute | undefined;
  let isOnline = true;
  await page.route(/socket\.io/, (polling) => polling.abort());
  await page.routeWebSocket(/socket\.io/, (socket) => {
    connection = socket;
    return isOnline ? socket.connectToServer() : socket.close();
  });
  const { id: runId } = await site.start();
  await openRun(page, { id: runId });
  await expect(agentNode(page, 'lead')).toContainText('sleep');

  const sent: string[] = [];
  async function sendFive() {
    for (let n = 0; n < 5; n++) {
      sent.push(`Note number ${sent.length}.`);
      await site.owner.send({ runId, handle: 'lead', kind: 'note', text: sent.at(-1)! });
    }
  }
  const showsEachOnce = () =>
    expect(trafficLines(page).filter({ hasText: 'Note number' })).toContainText(sent);

  await Promise.all([sendFive(), page.reload()]);
  await sendFive();
  await showsEachOnce();
  isOnline = false;
  await connection!.close();
  await expect(page.getByText('Reconnecting…')).toBeVisible();
  await sendFive();
  isOnline = true;
  await showsEachOnce();
  await expect(page.getByText('Reconnecting…')).toBeHidden();
  await expect(trafficLines(page)).toHaveCount((await site.owner.run({ runId })).traffic.length);
});

test('work that fails its referee shows both results, and raises no merge card', async ({
  page,
  site,
  repo,
}) => {
  site.play(cast({ lead: [write('sum.js', 'exports.sum = (a, b) => a * b;\n'), say('All tests pass.')] }));
  await openRun(page, await site.start({ repo, referee: REFEREE }));
  await expect(runStatus(page)).toHaveText('failed Did not pass');
  await expect(page.getByRole('tabpanel')).toContainText(/Referee before\s*failed.*Referee after\s*failed/s);
  await expect(page.getByRole('tabpanel')).toContainText(/Fail\. The referee fails: .*2 \+ 3 is not 5/);
  await expect(card(page, 'merge')).toBeHidden();
});

test('an answer stays unverified until the owner gives a verdict', async ({ page, site }) => {
  site.play(() => say('It is **42**.'));
  await openRun(page, await site.start());
  await expect(runStatus(page)).toHaveText('done Unverified');
  await expect(page.getByRole('tabpanel').locator('strong')).toHaveText('42');
  await button(page, 'Pass').click();
  await expect(runStatus(page)).toHaveText('done Passed');
  await expect(button(page, 'Pass')).toBeHidden();
});

test('the owner reads a reply as it streams, and a directive reaches the agent at its next step', async ({
  page,
  site,
}) => {
  const go = latch();
  const musing = { ...use('send', { to: 'owner', text: 'Working.' }), text: 'word '.repeat(400), paceMs: 60 };
  site.play(({ step, allText }) => {
    if (step === 0) return go.opened.then(() => musing);
    return say(allText.includes('Use tabs.') ? 'Tabs it is.' : 'Spaces.');
  });
  await openRun(page, await site.start());
  await field(page, 'Message to @lead').fill('Use tabs.');
  await button(page, 'Send').click();
  await expect(trafficLines(page).last()).toContainText('directive you → @lead Use tabs.');
  go.open();
  await expect(transcript(page, 'lead').locator('[aria-busy]')).toContainText('word word');
  await expect(runStatus(page)).toContainText('done');
  await expect(page.getByRole('tabpanel')).toContainText('Tabs it is.');
});

test('a stopped run keeps its work, which can still be merged', async ({ page, site, repo }) => {
  site.play(cast({ lead: [write('sum.js', FIXED), bash('sleep 600')] }));
  await openRun(page, await site.start({ repo }));
  await expect(agentNode(page, 'lead')).toContainText('sleep');
  await confirm(page, 'Stop run');
  await expect(runStatus(page)).toContainText('stopped');
  await button(page, 'Offer merge').click();
  await button(card(page, 'merge'), 'Merge').click();
  await expect(page.getByText('Merged into your repository')).toBeVisible();
  expect(contentOf(repo, 'sum.js')).toBe(FIXED);
});

test('Merge shows only once the diff does, or the error in its place', async ({ page, site, repo }) => {
  site.play(cast({ lead: [write('sum.js', FIXED), say('Fixed.')] }));
  const [asked, answer] = [latch(), latch()];
  let isReachable = true;
  await page.route('/runs/*', async (route) => {
    if (!route.request().postData()?.includes('cardId')) return route.continue();
    asked.open();
    await answer.opened;
    await (isReachable ? route.continue() : route.abort());
  });
  await openRun(page, await site.start({ repo }));
  const merge = card(page, 'merge');
  await asked.opened;
  await expect(button(merge, 'Leave as branch')).toBeEnabled();
  await expect(button(merge, 'Merge')).toBeHidden();

  answer.open();
  await expect(button(merge, 'Merge')).toBeVisible();
  expect(await merge.textContent()).toContain('a + b');

  isReachable = false;
  await page.reload();
  await expect(button(merge, 'Merge')).toBeVisible();
  expect(await merge.textContent()).toContain('Headcount did not answer');
});

test('markup from a model stays text, wherever it is shown', async ({ page, site, repo }) => {
  const markup = '<img src=x onerror="document.title=1"><script>document.title=1</script>';
  const account = `${markup}\n\n[link](javascript:document.title=1) ![picture](/icon.svg?leak)`;
  site.play(
    cast({
      lead: [
        use('ask', { question: markup, options: [markup, 'no'], recommendation: markup }),
        WAIT,
        hire('w', { need: markup }),
        WAIT,
        write('<img src=x>.txt', markup),
        say(account),
      ],
      w: [report(account)],
    }),
  );
  const run = await site.start({ ...MANAGED, repo, need: markup });
  async function staysText(where = page.locator('main')) {
    await expect(where).toContainText(markup);
    await expect(page.locator('main, [role=dialog]').locator('img, script, a[href^=javascript]')).toHaveCount(
      0,
    );
    expect(await page.title()).not.toBe('1');
  }

  await openRun(page, run);
  await staysText(card(page, 'question'));
  await expect(runStatus(page)).toContainText('waiting');
  await button(page, 'Send answer').click();
  await staysText(card(page, 'merge').getByRole('list', { name: 'Changed files' }));
  await expect(transcript(page, 'lead')).toContainText('[image: picture]');
  await staysText(region(page, 'Traffic'));
  await button(page, 'Merge').click();
  await button(page, 'Closing report').click();
  await staysText(page.getByRole('dialog'));
  await page.goto(`/teams/${run.teamId}`);
  await staysText();
});
