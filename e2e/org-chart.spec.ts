import { expect, test } from './support/fixtures';
import { planLargeTeam } from './support/scenes';
import { agentNode, button, field, openRun, region, transcript } from './support/screen';

test('200 agents on 4 levels can be folded, searched and walked by keyboard', async ({ page, site }) => {
  test.slow();
  await openRun(page, await planLargeTeam(site));
  await button(page, 'Approve plan').click();
  const chart = region(page, 'Org chart');
  await expect(chart).toContainText('200 agents, 0 working', { timeout: 240_000 });

  async function isChosen(handle: string) {
    const node = agentNode(page, handle);
    await expect(node).toHaveAttribute('aria-pressed', 'true');
    await expect(node).toBeInViewport({ ratio: 0.95 });
    expect((await node.boundingBox())!.width).toBeGreaterThan(150);
  }

  await isChosen('lead');
  await expect(agentNode(page, 'area4-team1')).toBeHidden();
  await button(chart, /^28 agents under @area4/).click();
  await expect(agentNode(page, 'area4-team2')).toBeInViewport();

  for (const key of ['ArrowRight', 'ArrowDown', 'ArrowRight', 'ArrowDown']) await page.keyboard.press(key);
  await isChosen('area4-team2-w2');
  await expect(transcript(page, 'area4-team2-w2')).toContainText('Report of area4-team2-w2.');
  for (const key of ['ArrowLeft', 'Enter']) await page.keyboard.press(key);
  await expect(agentNode(page, 'area4-team2-w2')).toBeHidden();

  await field(chart, 'Find an agent').fill('area7-team4-w');
  await expect(chart).toContainText('5 found');
  await expect(agentNode(page, 'area7-team4-w1')).toBeInViewport();
  await page.keyboard.press('Enter');
  await isChosen('area7-team4-w1');

  await button(chart, 'Enlarge the chart').click();
  await button(chart, 'Expand all').click();
  await isChosen('area7-team4-w1');
  await button(chart, 'Collapse all').click();
  await isChosen('lead');
});
