import { mkdtempSync, rmSync } from 'node:fs';
import { loadavg, tmpdir } from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { eq, getTableColumns, sql } from 'drizzle-orm';
import { toSnakeCase } from 'drizzle-orm/casing';
import { median, quantile, sum } from 'simple-statistics';
import { charges } from '@/lib/db/schema/ledger';
import { agents } from '@/lib/db/schema/teams';
import { promptTokens } from '@/lib/model/pricing';
import { type Engine, openEngine } from '@/lib/server/engine';
import { say, use } from '@/simulator/moves';
import { type Script, startSimulator } from '@/simulator/simulator';
import { cast } from '@/tests/support/cast';
import { createDatabase, startPostgres } from '@/tests/support/postgres-server';
import { awaitRest, startRun } from './drive';

// What an organisation costs: the time from a report to the manager's next request, what idle agents
// add, and how much of a long conversation is read from the cache. Run it with node's --expose-gc.

const IDLE_AGENTS = 10_000;
const WATCH_MS = 15_000;
const WAKES = 30;

const postgres = await startPostgres({ fsync: true });
let script: Script = () => say('Done.');
const simulator = await startSimulator({ script: (seen) => script(seen), record: false });

async function wakeTimes(engine: Engine): Promise<number[]> {
  const times: number[] = [];
  let reportedAt = 0;
  script = cast({
    lead: ({ step, lastText }) => {
      if (lastText.startsWith('Started')) return say('Waiting.');
      if (step > 0) times.push(performance.now() - reportedAt);
      return times.length < WAKES ? use('hire', { handle: `w${step}`, need: 'Report.' }) : say('Done.');
    },
    async '*'() {
      await sleep(150);
      reportedAt = performance.now();
      return say('Here it is.');
    },
  });
  await startRun(engine, 'Hire one worker after another.', 'manager');
  await awaitRest(engine);
  return times;
}

async function cacheShare(engine: Engine): Promise<number> {
  script = ({ step }) =>
    step < 49 ? use('send', { to: 'owner', text: `${step} ${'word '.repeat(200)}` }) : say('Done.');
  const runId = await startRun(engine, 'Take fifty steps.', 'solo');
  await awaitRest(engine);
  const usages = (await engine.db.select().from(charges).where(eq(charges.runId, runId))).flatMap(
    ({ usage }) => usage ?? [],
  );
  return sum(usages.map((usage) => usage.cacheRead)) / sum(usages.map(promptTokens));
}

/** Memory outside the database, which when embedded has a fixed buffer, and the share of one core that is used. */
async function atRest() {
  await sleep(3000);
  globalThis.gc?.();
  // The collector goes on sweeping on other threads for a while.
  await sleep(5000);
  const cpu = process.cpuUsage();
  await sleep(WATCH_MS);
  const { user, system } = process.cpuUsage(cpu);
  const { heapUsed, rss } = process.memoryUsage();
  return { heapMb: heapUsed / 2 ** 20, rssMb: rss / 2 ** 20, cpuPercent: (user + system) / 10 / WATCH_MS };
}

/** Copies of a worker that has reported, since hiring 10,000 would measure the hiring. */
async function addIdleAgents({ db }: Engine): Promise<void> {
  const columns = Object.keys(getTableColumns(agents)).map(toSnakeCase);
  const values = columns.map((name) =>
    name === 'id' || name === 'handle' ? `${name} || '-' || n` : `"${name}"`,
  );
  await db.execute(
    sql.raw(`insert into agents (${columns.map((name) => `"${name}"`)}) select ${values}
      from (select * from agents where handle = 'w0') worker, generate_series(1, ${IDLE_AGENTS}) n`),
  );
}

const cpuOf = ({ cpuPercent }: { cpuPercent: number }) => cpuPercent.toFixed(2);

const table = [];
for (const database of ['postgres', 'embedded']) {
  const home = mkdtempSync(path.join(tmpdir(), 'headcount-bench-'));
  const databaseUrl = database === 'postgres' ? await createDatabase(postgres.url) : undefined;
  const engine = await openEngine({ home, databaseUrl, ...simulator.endpoint });
  const [cached, wakes] = [await cacheShare(engine), await wakeTimes(engine)];
  // The first rest still tidies up after the work above, so it is no baseline.
  const [first, before] = [await atRest(), await atRest()];
  await addIdleAgents(engine);
  const [after, later] = [await atRest(), await atRest()];
  table.push({
    database,
    'wake ms, median': median(wakes).toFixed(1),
    'wake ms, p95': quantile(wakes, 0.95).toFixed(1),
    'cache reads': `${(100 * cached).toFixed(1)}%`,
    'idle: heap MB added': (after.heapMb - before.heapMb).toFixed(1),
    'idle: RSS MB added': (after.rssMb - before.rssMb).toFixed(1),
    'CPU % before': [first, before].map(cpuOf).join(', '),
    'CPU % after': [after, later].map(cpuOf).join(', '),
  });
  await engine.close();
  rmSync(home, { recursive: true });
}
console.table(table);
console.log(`Load average: ${loadavg()[0]?.toFixed(1)}`);
await Promise.all([simulator.close(), postgres.stop()]);
