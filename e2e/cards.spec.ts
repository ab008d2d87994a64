import { text } from 'node:stream/consumers';
import { fault, say, use } from '@/simulator/moves';
import type { Seen } from '@/simulator/simulator';
import { commit } from '@/tests/delivery/commit';
import {
  busywork,
  contentOf,
  direct,
  FIXED,
  hire,
  MANAGED,
  REFEREE,
  together,
  write,
} from '@/tests/engine/fixtures';
import { cast } from '@/tests/support/cast';
import { writeFiles } from '@/tests/support/repository';
import { expect, test } from './support/fixtures';
import { WAIT } from './support/scenes';
import {
  agentNode,
  button,
  card,
  confirm,
  deny,
  field,
  openLive,
  openRun,
  region,
  runStatus,
  transcript,
} from './support/screen';
import type { Site } from './support/site';

test('cards come one at a time, and each answer reaches the agent that asked', async ({ page, site }) => {
  const ask = use('ask', {
    question: 'Which database should the tests use?',
    options: ['SQLite', 'Postgres'],
    recommendation: 'Postgres',
  });
  site.play(cast({ lead: [together(hire('flaky', { budget: 0.4 }), hire('spare'), ask), WAIT] }));
  const run = await site.start({ ...MANAGED, hires: 'ask' });
  await expect.poll(async () => (await site.owner.cards({})).length).toBe(3);

  await page.goto('/');
  await expect(page.getByRole('status', { name: '3 open cards' })).toBeVisible();
  await expect(card(page, 'question')).toContainText('2 more behind it');
  await expect(page.getByRole('radio', { name: 'Postgres' })).toBeChecked();
  await page.getByRole('radio', { name: 'SQLite' }).check();
  await button(page, 'Send answer').click();
  await expect(card(page, 'hire')).toBeVisible();

  await openRun(page, run);
  await expect(card(page, 'hire')).toContainText(/@lead wants to start @flaky: .*up to \$0\.40/);
  await button(page, 'Approve hire').click();
  await expect(card(page, 'hire')).toContainText('@spare');
  await deny(page, 'One is enough');

  await expect(runStatus(page)).toContainText('done');
  await expect(region(page, 'Org chart')).toContainText('2 agents');
  await agentNode(page, 'lead').click();
  await expect(transcript(page, 'lead')).toContainText(/SQLite.*One is enough/s);
});

test('the inbox names each card’s run and project, and leads to the run', async ({ page, site, repo }) => {
  await site.owner.saveProject({ path: repo, name: 'Arithmetic' });
  const inProject = await site.submit({ repo, need: 'Fix the sum.' });
  await site.submit({ need: 'Name a colour.' });
  await page.goto('/');

  await button(page, '1 more behind it').click();
  await expect(page.getByRole('menuitemradio', { name: /^Arithmetic: Fix the sum\. · Start/ })).toBeVisible();
  await page.getByRole('menuitemradio', { name: /^Name a colour\. · Start/ }).click();
  await expect(card(page, 'plan').locator('header').getByRole('link')).toHaveText('Name a colour.');
  await expect(button(page, '1 more behind it')).toBeFocused();
  await page.keyboard.press('j');
  await card(page, 'plan').getByRole('link', { name: 'Arithmetic: Fix the sum.' }).click();
  await expect(page).toHaveURL(`/runs/${inProject.id}`);
});

/** An agent that works until it is held, and finishes once it is resumed. */
function startUnderfunded(site: Site) {
  site.play(({ lastText }) => {
    if (lastText.includes('The hold is over')) return say('Finished the rest.');
    if (lastText.includes('last reply before a hold')) return say('The parser is done; its tests are left.');
    return busywork({ outputTokens: 6000 });
  });
  return site.start({ pins: { budgetUsd: 0.5 } });
}

test('a held run says what is done and left, and its budget card resumes it', async ({ page, site }) => {
  await openRun(page, await startUnderfunded(site));
  await expect(runStatus(page)).toContainText('held');
  await expect(card(page, 'budget')).toContainText('The parser is done; its tests are left.');
  await field(page, 'Amount in dollars').fill('1');
  await button(page, 'Add and resume').click();
  await expect(runStatus(page)).toContainText('done');
  await expect(region(page, 'Budget')).toContainText('$1.50 cap');
});

test('a hold is announced on any page, and can also be resumed from the run’s header', async ({
  page,
  site,
}) => {
  await openLive(page, '/projects');
  await startUnderfunded(site);
  const notice = page.getByRole('listitem').filter({ hasText: 'The run is held' });
  await notice.getByRole('link', { name: 'Open' }).click();
  await button(page, 'Resume').click();
  await field(page, 'Add to the cap ($)').fill('2');
  await button(page.getByRole('dialog'), 'Resume').click();
  await expect(page.getByRole('tabpanel')).toContainText('Finished the rest.');
  await expect(region(page, 'Budget')).toContainText('$2.50 cap');
});

test('a provider that is out of credit becomes a card, and the run goes on after it', async ({
  page,
  site,
}) => {
  site.play(() => fault('out-of-credit'));
  await openRun(page, await site.start());
  await expect(card(page, 'retry')).toContainText(/credit/i);
  site.play(() => say('Done.'));
  await button(page, 'Try again').click();
  await expect(runStatus(page)).toContainText('done');
});

test('a run that is held for an ignored file goes on once the card has it copied in', async ({
  page,
  site,
  repo,
}) => {
  const needsKey = "require('node:fs').readFileSync('.env');\n";
  commit(repo, {
    '.gitignore': '.env\n',
    'test/sum.test.js': needsKey + contentOf(repo, 'test/sum.test.js'),
  });
  writeFiles(repo, { '.env': 'SHOP_KEY=sesame\n' });
  site.play(cast({ lead: [write('sum.js', FIXED)] }));
  await openRun(page, await site.start({ repo, referee: REFEREE }));
  const held = card(page, 'retry');
  await expect(held.getByText('Git ignores .env')).toHaveCount(1);
  await expect(held).toContainText('ENOENT');
  await expect(held.getByRole('radio', { name: /^Copy in/ })).not.toBeChecked();
  await held.getByRole('radio', { name: /^The code is at fault/ }).check();
  await expect(button(held, 'Go on')).toBeVisible();

  await held.getByRole('radio', { name: /^Copy in \.env/ }).check();
  await button(held, 'Copy and try again').click();
  await expect(runStatus(page)).toHaveText('waiting Passed');
});

test('agents that go round without progress become a card', async ({ page, site }) => {
  const thank = (to: string, { lastText }: Seen) =>
    lastText.startsWith('Sent to') ? say('Done.') : direct(to, 'Thank you!');
  site.play(
    cast({
      lead: (seen) => (seen.step === 0 ? hire('w') : thank('w', seen)),
      w: (seen) => thank('lead', seen),
    }),
  );
  await openRun(page, await site.start(MANAGED));
  await expect(card(page, 'loop')).toContainText('spends nothing while it waits');
  await button(page, 'Stop it').click();
  await button(page, 'Stop it').click();
  await expect(region(page, 'Traffic')).toContainText('stopped it for going round without progress');
});

test('wrapping up ends in a closing report that downloads as Markdown', async ({ page, site, repo }) => {
  site.play(({ step, allText }) => {
    if (step === 0) return write('sum.js', FIXED);
    return /wrap up/i.test(allText.split('sum.js').at(-1)!)
      ? say('The sign is fixed; the docs are left.')
      : use('bash', { command: 'sleep 1' });
  });
  await openRun(page, await site.start({ repo }));
  await expect(transcript(page, 'lead')).toContainText('sleep 1');
  await confirm(page, 'Wrap up');
  await expect(card(page, 'merge')).toBeVisible();
  await button(page, 'Closing report').click();
  await expect(page.getByRole('dialog')).toContainText('the docs are left');

  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('link', { name: 'Download Markdown' }).click(),
  ]);
  expect(download.suggestedFilename()).toMatch(/\.md$/);
  expect(await text(await download.createReadStream())).toMatch(
    /^# Closing report.*`sum\.js` \(\+1 −1\).*## What it spent/s,
  );
});

test('the Team page switches hires live, and gives an idle worker its next job', async ({ page, site }) => {
  site.play(
    cast({
      lead: [hire('tester'), WAIT],
      tester: [say('First suite written.'), say('Second suite written.')],
    }),
  );
  await openRun(page, await site.start({ ...MANAGED, hires: 'ask', need: 'Write the first suite.' }));
  await expect(card(page, 'hire')).toBeVisible();
  await page.getByRole('link', { name: 'Team', exact: true }).click();
  await page.getByRole('radio', { name: 'auto' }).click();

  const tester = page.getByRole('listitem', { name: '@tester' });
  await expect(tester).toContainText('First suite written.');
  await expect(page.getByRole('table', { name: 'Runs' })).toContainText('done');
  await field(tester, 'Message to @tester').fill('Write the second suite.');
  await button(tester, 'Send').click();
  await button(card(page, 'plan'), 'Approve plan').click();
  await expect(page.getByRole('tabpanel')).toContainText('Second suite written.');
  expect(site.simulator.requests.at(-1)!.allText).toMatch(/First suite written.*Write the second suite/s);
});

test('a trial is chosen on the plan card at its price, and its results are judged side by side', async ({
  page,
  site,
  repo,
}) => {
  site.play(({ step, tools }) => (step === 0 && tools.length > 0 ? write('sum.js', FIXED) : say('Fixed.')));
  const run = await site.submit({
    repo,
    taskType: 'untried',
    pins: { pattern: undefined, model: undefined },
  });
  await openRun(page, run);
  await expect(button(page, 'Approve plan')).toBeEnabled();
  await page.getByRole('radio', { name: /^Also try/ }).check();
  await expect(card(page, 'plan').locator('footer')).toContainText('+ $');
  await button(page, 'Approve plan').click();

  const gate = card(page, 'gate');
  await expect(gate.getByRole('list', { name: 'Changed files' })).toContainText(['a + b', 'a + b']);
  await expect(gate.locator('[type=submit]')).toBeDisabled();
  await expect(region(page, 'Traffic'), 'it would tell whose work is whose').toBeHidden();
  await gate.getByRole('radio', { name: 'B', exact: true }).check();
  await gate.locator('[type=submit]').click();
  await expect(card(page, 'merge')).toBeVisible();
  const { cards } = await site.owner.run({ runId: run.id });
  expect(cards).toContainEqual(expect.objectContaining({ kind: 'gate', answer: 'B' }));
});
