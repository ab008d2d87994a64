import { rmSync } from 'node:fs';
import { audit, crewOf, FALSE_GREEN, FIX, MINOR, NEED, SHOP, twoRoundCrew } from '@/tests/crew/story';
import { contentOf } from '@/tests/engine/fixtures';
import { makeRepository } from '@/tests/support/repository';
import { test as base, expect } from './support/fixtures';
import { button, card, field, openRun, region, runStatus, trafficLines } from './support/screen';

const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  async repo({}, use) {
    const repo = makeRepository(SHOP);
    await use(repo);
    rmSync(repo, { recursive: true, force: true });
  },
});

// The routing and the project would outlive the test on a shared server.
test.use({ ownServer: {} });

test('a crew takes a planted bug past a false green to a deploy, and the next run recalls it', async ({
  page,
  site,
  repo,
}) => {
  test.slow();
  await page.goto('/settings');
  await field(page, 'Builder').selectOption({ label: 'Sonnet 5.6' });
  await button(page, 'Save routing').click();
  await expect(page.getByRole('form', { name: 'Crew routing' })).toContainText('Saved');

  const deploy = { command: 'true', check: 'grep -q Math.min refund.js' };
  await site.owner.saveProject({ path: repo, deploy });
  site.play(twoRoundCrew());
  const { id: runId } = await site.start({ need: NEED, repo, pins: { pattern: 'crew' } });
  await openRun(page, { id: runId });
  const stages = region(page, 'Crew board').getByRole('listitem');
  await expect(card(page, 'gate')).toContainText(/Rollback.*refund\.js:1.*checked .* UTC/s);
  await expect(stages.and(page.locator('[aria-current]'))).toContainText('GO');
  await button(card(page, 'gate'), 'GO').click();

  const milestones = [
    'fail on the base, as they must',
    'First contact of the gating tests with the code: pass',
    'The gating tests stayed green',
    'Review round 1: CHANGES-REQUIRED',
    'Review round 2: APPROVE-WITH-MINORS',
  ];
  for (const hasText of milestones) await expect(trafficLines(page).filter({ hasText })).not.toHaveCount(0);
  await expect(card(page, 'merge')).toContainText(/after 2 review rounds, with 1 of 1 mutation caught/);
  await expect(card(page, 'merge')).toContainText(FALSE_GREEN);
  await expect(stages.filter({ hasText: 'Tests' })).toContainText('blind');
  await expect(stages.filter({ hasText: /\$\d/ })).toContainText([
    'Scout',
    'Spec',
    'Build',
    'Tests',
    'Review',
  ]);
  await button(card(page, 'merge'), 'Merge').click();
  await button(card(page, 'deploy'), 'Deploy').click();

  await expect(runStatus(page)).toContainText('done');
  await expect(stages.last()).toContainText('deployed and checked live');
  expect(contentOf(repo, 'refund.js')).toBe(FIX);
  const { outcome, agents } = await site.owner.run({ runId });
  expect(outcome).toBe('pass');
  expect(agents.find(({ handle }) => handle === 'lead.builder')?.model).toBe('claude-sonnet-5-6');

  site.play(crewOf({ scout: [audit({ radius: 'question', facts: [] })] }));
  const need = 'Can a refund amount be NaN?';
  await openRun(page, await site.start({ need, repo, pins: { pattern: 'crew' } }));
  await expect(runStatus(page)).toContainText('done');
  expect(site.simulator.requests.at(-1)?.firstText).toContain(MINOR);
});
