// Times the run screen's frames with 200 agents on 4 levels, and weighs its script. Build first.
import { gzipSync } from 'node:zlib';
import { chromium, type Page } from '@playwright/test';
import { quantile } from 'simple-statistics';
import { planLargeTeam } from '@/e2e/support/scenes';
import { button, field, region } from '@/e2e/support/screen';
import { openSite } from '@/e2e/support/site';
import { launchOptions, VIEWPORT } from '@/playwright.config';

const RECORD_FRAMES = `
  window.frameTimes = [];
  requestAnimationFrame(function record(now) {
    frameTimes.push(now);
    requestAnimationFrame(record);
  });`;

async function timeFrames(page: Page, action: () => Promise<unknown>) {
  await page.evaluate('frameTimes.length = 0');
  await action();
  const times = await page.evaluate<number[]>('frameTimes');
  const frames = times.slice(1).map((time, index) => time - (times[index] ?? time));
  const at = (share: number) => Number(quantile(frames, share).toFixed(1));
  return { frames: frames.length, 'median ms': at(0.5), 'p95 ms': at(0.95), 'worst ms': at(1) };
}

async function repeat(page: Page, times: number, pauseMs: number, step: (turn: number) => Promise<unknown>) {
  for (let turn = 0; turn < times; turn++) {
    await step(turn);
    await page.waitForTimeout(pauseMs);
  }
}

async function gzippedKb(page: Page, urls: string[]) {
  let bytes = 0;
  for (const url of new Set(urls)) bytes += gzipSync(await (await page.request.get(url)).body()).length;
  return Math.round(bytes / 1000);
}

/** First load is what the page's HTML names; the chart and the Markdown renderer follow it. */
async function weighScripts(page: Page) {
  const html = await (await page.request.get(page.url())).text();
  const named = (html.match(/<script[^>]* src=[^>]*>/g) ?? [])
    .filter((tag) => !/nomodule/i.test(tag))
    .flatMap((tag) => /src="([^"]+)"/.exec(tag)?.[1] ?? []);
  const loaded = await page.evaluate(() => performance.getEntriesByType('resource').map(({ name }) => name));
  const first = await gzippedKb(page, named);
  const all = await gzippedKb(
    page,
    loaded.filter((url) => url.includes('.js')),
  );
  return `Script, gzipped: ${first} KB at first load, ${all} KB with all that follows.`;
}

const site = await openSite();
const browser = await chromium.launch(launchOptions);
try {
  const page = await browser.newPage({ baseURL: site.url, viewport: VIEWPORT });
  await page.context().addCookies(site.cookies);
  await page.addInitScript(RECORD_FRAMES);
  const { id: runId } = await planLargeTeam(site);
  await page.goto(`/runs/${runId}`);
  const chart = region(page, 'Org chart');
  await button(page, 'Approve plan').click();
  const results: Record<string, object> = {};
  const measure = async (name: string, action: () => Promise<unknown>) => {
    results[name] = await timeFrames(page, action);
  };
  const pan = async () => {
    await chart.getByRole('application').hover();
    await repeat(page, 120, 8, (turn) => page.mouse.wheel(0, turn % 60 < 30 ? 25 : -25));
  };

  await measure('while the team is hired', () =>
    chart.getByText('200 agents, 0 working').waitFor({ timeout: 300_000 }),
  );
  console.log(await weighScripts(page));
  await measure('expand and collapse all', () =>
    repeat(page, 9, 400, () => button(chart, /^(Expand|Collapse) all/).click()),
  );
  await measure('pan, all expanded', pan);
  await chart.getByRole('application').focus();
  await repeat(page, 3, 300, () => page.keyboard.press('ArrowRight'));
  await measure('arrow keys', () => repeat(page, 40, 100, () => page.keyboard.press('ArrowDown')));
  await button(chart, 'Enlarge the chart').click();
  await button(chart, 'Fit to view').click();
  await measure('pan, enlarged and zoomed out', pan);
  await measure('type a search', () =>
    field(chart, 'Find an agent').pressSequentially('area7-team4-w1', { delay: 150 }),
  );
  console.table(results);
} finally {
  await browser.close();
  await site.close();
}
