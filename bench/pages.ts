// Times every page and query of the built server over a long history, on the embedded database.

import { cpSync, existsSync, readFileSync } from 'node:fs';
import { loadavg } from 'node:os';
import { chromium } from '@playwright/test';
import { program } from 'commander';
import { median } from 'simple-statistics';
import { PAGES } from '@/components/shell/pages';
import { remoteOwner, sessionCookie } from '@/e2e/support/site';
import { only } from '@/lib/db/db';
import { launchOptions, VIEWPORT } from '@/playwright.config';
import { openInstallation } from '@/tests/support/installation';
import { LINES_A_RUN, makeHistory, STEPS } from './support/history';

const { runs, keep } = program
  .option('--runs <n>', `how many, each with ${LINES_A_RUN} Traffic lines`, Number, 10_000)
  .option('--keep <folder>', 'keep the history here, or use the one that is here: making it takes minutes')
  .parse()
  .opts<{ runs: number; keep?: string }>();

const TARGET_MS = 300;
const TRIES = 3;

let serverPid = 0;

/** Time on a core, which other work on the machine stretches far less than time on the clock. Linux only. */
const serverCpuMs = () => Number.parseInt(readFileSync(`/proc/${serverPid}/schedstat`, 'utf8'), 10) / 1e6;

/** The first try loads code and fills caches, so it is given apart. */
async function measure(name: string, work: () => Promise<unknown>) {
  const tries: { ms: number; cpuMs: number }[] = [];
  for (let n = 0; n <= TRIES; n++) {
    const [start, cpuStart] = [performance.now(), serverCpuMs()];
    await work();
    tries.push({ ms: Math.round(performance.now() - start), cpuMs: Math.round(serverCpuMs() - cpuStart) });
  }
  const [first, ...rest] = tries;
  const [ms, cpuMs] = [median(rest.map((each) => each.ms)), median(rest.map((each) => each.cpuMs))];
  console.log(
    [first?.ms, ms, cpuMs].map((figure) => String(figure).padStart(12)).join(''),
    ms > TARGET_MS ? '!' : ' ',
    name,
  );
}

const installation = await openInstallation();
const browser = await chromium.launch(launchOptions);
try {
  const history = keep ?? installation.home;
  if (!existsSync(history)) await makeHistory(history, runs);
  if (keep) cpSync(keep, installation.home, { recursive: true });

  const { url, pid } = await installation.serve();
  serverPid = pid;
  console.log(`    first ms   median ms  server CPU   (! is over ${TARGET_MS} ms)`);
  const owner = remoteOwner(url, installation.token());
  const { id: runId, teamId } = only(await owner.runs({ limit: 1 }));
  const page = await browser.newPage({ baseURL: url, viewport: VIEWPORT });
  await page.context().addCookies([await sessionCookie(installation.home, url)]);

  const paths = ['/', `/?before=${runId}-${runs >> 1}`, '/runs/new', `/runs/${runId}`, `/teams/${teamId}`];
  for (const address of [...paths, ...PAGES.map(({ href }) => href)])
    await measure(`page ${address}`, () => page.request.get(address, { failOnStatusCode: true }));

  for (const name of [
    'runs',
    'liveRuns',
    'cards',
    'teams',
    'projects',
    'settings',
    'spend',
    'spendBreakdown',
  ] as const)
    await measure(name, () => owner[name]({}));
  for (const name of ['run', 'diff', 'closingReport', 'timeline'] as const)
    await measure(name, () => owner[name]({ runId }));
  await measure('team', () => owner.team({ teamId }));
  await measure(`transcript, all ${STEPS} steps`, () => owner.transcript({ runId, handle: 'lead' }));
  for (const text of [
    'module31415',
    'invoice',
    'the',
    'refunds migration',
    'the src module refunds migration',
    'nowhere',
  ])
    await measure(`search "${text}"`, () => owner.search({ text }));
  for (const args of [['--version'], ['runs'], ['show', runId], ['cards'], ['teams']])
    await measure(`headcount ${args[0]}, as a process`, () => installation.cli(args));

  await page.goto(`/runs/${runId}`);
  await measure(`browser: open a transcript of ${STEPS} steps`, async () => {
    await page.getByRole('tab', { name: 'Plan' }).dispatchEvent('mousedown');
    await page.getByRole('tab', { name: 'Transcript' }).dispatchEvent('mousedown');
    await page.waitForFunction((last) => document.body.textContent.includes(last), `Step ${2 * STEPS - 1}:`);
  });
  console.log(`Load average: ${loadavg()[0]?.toFixed(1)}`);
} finally {
  await browser.close();
  await installation.close();
}
