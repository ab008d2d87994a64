import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { setTimeout } from 'node:timers/promises';
import { program } from 'commander';
import type { Db } from '@/lib/db/db';
import { openDatabase } from '@/lib/db/open';
import { formatPayoffCsv } from '@/lib/payoff/csv';
import { importPayoff } from '@/lib/payoff/import';
import { payoffReport } from '@/lib/payoff/report';
import type { PayoffRow } from '@/lib/payoff/row';
import { allRows, recordRow } from '@/lib/payoff/store';
import { replay } from '@/lib/planner/replay';
import { type Installation, openInstallation } from '@/tests/support/installation';

const options = program
  .description('Times the import, report, backtest and export of payoff rows that are all of one task type.')
  .option('--rows <n>', 'how many rows, imported 100,000 to a file', Number, 100_000)
  .option('--of-runs', 'the worst case: each row has a run of its own, a prediction and a date')
  .option('--served', 'time the page and the import through the built server')
  .option('--url <url>', 'an empty database on a Postgres server (default: an embedded one)')
  .parse()
  .opts<{ rows: number; ofRuns?: true; served?: true; url?: string }>();

const ROWS_A_FILE = 100_000;
const SHAPES = 40;

/** Every shape tries every task, so that every comparison is paired. */
function rowAt(index: number): PayoffRow {
  const shape = index % SHAPES;
  const chance = 0.3 + shape / 70;
  const scatter = (index * 0.618_033_988_75) % 1;
  const row = {
    taskType: 'bugfix',
    taskId: `task-${Math.floor(index / SHAPES)}`,
    pattern: ['solo', 'ceo', 'vote', 'market'][shape % 4] ?? 'solo',
    model: `model-${Math.floor(shape / 4)}`,
    width: shape % 4 === 0 ? 1 : 3,
    success: scatter < chance,
    costUsd: Math.round((1 + shape) * (0.5 + scatter) * 50_000) / 1e6,
  };
  if (!options.ofRuns) return row;
  return {
    ...row,
    capUsd: 5,
    seconds: index % 600,
    anchor: 'referee',
    predicted: Math.round(chance * 100) / 100,
    runId: `run_${index}`,
    at: new Date(Date.UTC(2026, 0, 1) + index * 1000),
  };
}

function fileFrom(first: number): Buffer<ArrayBuffer> {
  const length = Math.min(ROWS_A_FILE, options.rows - first);
  return Buffer.from(formatPayoffCsv(Array.from({ length }, (_, index) => rowAt(first + index))));
}

async function time(label: string, work: () => Promise<unknown>): Promise<void> {
  const started = performance.now();
  await work();
  console.log(`${label.padEnd(36)}${(performance.now() - started).toFixed(0).padStart(7)} ms`);
}

async function withDatabase(folder: string, work: (db: Db) => Promise<void>): Promise<void> {
  const database = await openDatabase(options.url ? { url: options.url } : { folder });
  await work(database.db).finally(() => database.close());
}

async function timeLibrary(folder: string): Promise<void> {
  await withDatabase(folder, async (db) => {
    for (let first = 0; first < options.rows; first += ROWS_A_FILE) {
      const file = fileFrom(first);
      await time(`import, from row ${first}`, () => importPayoff(db, file, { preview: false }));
    }
    await time('report after the import', () => payoffReport(db));
    await time('report, unchanged', () => payoffReport(db));
    for (const index of [0, 1, 2]) {
      await recordRow(db, `run-${index}`, rowAt(options.rows + index));
      await time('report after one more row', () => payoffReport(db));
    }
    const stalls = monitorEventLoopDelay();
    stalls.enable();
    await setTimeout(20);
    await time('backtest', async () => replay(await allRows(db), { care: 'high', referee: true }));
    await setTimeout(20);
    console.log(`  its longest hold on the server: ${(stalls.max / 1e6).toFixed(0)} ms`);
    const again = fileFrom(0);
    await time('import of the first file again', () => importPayoff(db, again, { preview: false }));
    await time('export', async () => formatPayoffCsv(await allRows(db)));
  });
  await withDatabase(folder, (db) => time('first report after a restart', () => payoffReport(db)));
  console.log(`peak memory ${Math.round(process.resourceUsage().maxRSS / 1024)} MB`);
}

async function timeServer(headcount: Installation): Promise<void> {
  const { url } = await headcount.serve();
  async function request(route: string, body?: Buffer<ArrayBuffer>): Promise<void> {
    const headers = { authorization: `Bearer ${headcount.token()}` };
    const response = await fetch(url + route, { method: body ? 'POST' : 'GET', headers, body });
    const text = await response.text();
    if (!response.ok || text.startsWith('{"ok":false')) throw new Error(text);
  }
  // The first visit loads the page's code, whatever the number of rows.
  await request('/payoff');
  const file = fileFrom(0);
  await time('import', () => request('/payoff/import', file));
  await time('page after the import', () => request('/payoff'));
  for (const index of [0, 1, 2]) {
    await time('page, unchanged', () => request('/payoff'));
    await request('/payoff/import', Buffer.from(formatPayoffCsv([rowAt(options.rows + index)])));
    await time('page after one more row', () => request('/payoff'));
  }
}

if (options.served) {
  const headcount = await openInstallation({ env: { HEADCOUNT_DATABASE_URL: options.url } });
  await timeServer(headcount).finally(headcount.close);
} else {
  const folder = mkdtempSync(path.join(tmpdir(), 'headcount-bench-'));
  await timeLibrary(folder).finally(() => rmSync(folder, { recursive: true }));
}
