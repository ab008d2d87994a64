import { existsSync } from 'node:fs';
import path from 'node:path';
import { use } from '@/simulator/moves';
import { bash, contentOf } from '@/tests/engine/fixtures';
import { cast } from '@/tests/support/cast';
import { expect, test } from './support/fixtures';
import { TRACKER } from './support/scenes';
import { button, card, deny, openRun, PHONE, runStatus } from './support/screen';

test.describe('on a phone', () => {
  test.use({ viewport: PHONE, hasTouch: true });

  test('each call of an MCP tool that is not marked safe is a card', async ({ page, site, repo }) => {
    const { id: projectId } = await site.owner.saveProject({ path: repo });
    const secrets = { TRACKER_FILE: path.join(repo, '.git/tickets') };
    await site.owner.addMcpServer({ projectId, name: 'tracker', command: TRACKER, secrets });
    const ticket = (title: string) => use('tracker__file_ticket', { title });
    site.play(cast({ lead: [ticket('**Unwanted**'), ticket('Wanted')] }));
    await openRun(page, await site.start({ projectId }));

    await expect(card(page, 'leave')).toContainText(/file_ticket.*title\*\*Unwanted\*\*/s);
    await deny(page, 'Not that one');
    await expect(card(page, 'leave')).toContainText('Wanted');
    await expect(button(page, 'Allow')).toBeInViewport();
    await button(page, 'Allow').tap();
    await expect(runStatus(page)).toContainText('done');
    expect(contentOf(repo, '.git/tickets')).toBe('Wanted\n');
  });
});

test('a host card shows the whole address, and a denial reaches the agent', async ({ page, site }) => {
  const url = `${site.simulator.url}/notes?about=sums`;
  site.play(cast({ lead: [use('read_page', { url })] }));
  const run = await site.start();
  await openRun(page, run);
  await expect(card(page, 'host')).toContainText(url);
  await deny(page, 'Stay off the web');

  await expect(runStatus(page)).toContainText('done');
  expect(site.simulator.requests.at(-1)!.lastText).toContain('Stay off the web');
  expect((await site.owner.team({ teamId: run.teamId })).allowedHosts).toEqual([]);
});

test.describe('with no sandbox', () => {
  test.use({ ownServer: { hasSandbox: false } });

  test('the pages warn of it, and a command runs only once its card is approved', async ({
    page,
    site,
    repo,
  }) => {
    for (const address of ['/', '/runs/new', '/settings']) {
      await page.goto(address);
      await expect(page.getByRole('main')).toContainText(
        /sandbox does not work here.*no namespaces.*restart/s,
      );
    }

    const [denied, approved] = [path.join(repo, 'denied'), path.join(repo, 'approved')];
    site.play(cast({ lead: [bash(`touch '${denied}'`), bash(`touch '${approved}'`)] }));
    await openRun(page, await site.start());
    await expect(card(page, 'command')).toContainText(denied);
    await deny(page, 'Not there');
    await expect(card(page, 'command')).toContainText(approved);
    expect(existsSync(approved)).toBe(false);
    await button(page, 'Run once').click();
    await expect(runStatus(page)).toContainText('done');
    expect([denied, approved].map(existsSync)).toEqual([false, true]);
  });
});
