import { fork } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync } from 'node:fs';
import { loadavg, tmpdir } from 'node:os';
import path from 'node:path';
import { program } from 'commander';
import { execa } from 'execa';
import pg from 'pg';
import { median } from 'simple-statistics';
import { createDatabase, startPostgres } from '@/tests/support/postgres-server';
import { startProvider } from './steps/provider';

const { rounds, only } = program
  .description(
    'Steps a second and bytes a step: Headcount, LangGraph.js and the floor, turn about on one Postgres.',
  )
  .option('--rounds <n>', 'how many times to measure each load', Number, 5)
  .option('--only <name>', 'one of floor, langgraph and headcount')
  .parse()
  .opts<{ rounds: number; only?: string }>();

const PEER = [
  'langchain@1.6',
  '@langchain/core@1.5',
  '@langchain/anthropic@1.6',
  '@langchain/langgraph@1.8',
  '@langchain/langgraph-checkpoint-postgres@1.2',
  'zod@4',
];
const LOADS = [
  { agents: 1, steps: 20 },
  { agents: 50, steps: 20, asTeam: true },
  { agents: 50, steps: 20 },
  { agents: 1, steps: 200 },
];
type Load = (typeof LOADS)[number];

const scripts = path.join(import.meta.dirname, 'steps');
const [postgres, provider] = await Promise.all([startPostgres({ fsync: true }), startProvider()]);

async function installPeer(): Promise<string> {
  const folder = path.join(tmpdir(), 'headcount-bench-peer');
  mkdirSync(folder, { recursive: true });
  await execa('npm', ['install', '--prefix', folder, '--ignore-scripts', ...PEER]);
  cpSync(scripts, folder, { recursive: true });
  return folder;
}

async function enter(name: string) {
  const url = await createDatabase(postgres.url);
  const folder = name === 'langgraph' ? await installPeer() : scripts;
  const child = fork(path.join(folder, `${name}.mjs`), [provider.url, url]);
  await once(child, 'message');
  const database = new pg.Client(url);
  await database.connect();

  async function bytesStored(): Promise<number> {
    await database.query('vacuum full');
    const { rows } = await database.query(
      'select sum(pg_total_relation_size(relid)) as bytes from pg_stat_user_tables',
    );
    return Number(rows[0].bytes);
  }
  async function run(load: Load) {
    const started = performance.now();
    child.send(load);
    await once(child, 'message');
    const [times, total] = [provider.takeTimes(), load.agents * load.steps];
    if (times.length !== total) throw new Error(`${name} made ${times.length} calls, not ${total}`);
    const flowing = (total - 1) / ((times.at(-1) ?? 0) - (times[0] ?? 0));
    return { flowing: 1000 * flowing, whole: (1000 * total) / (performance.now() - started) };
  }
  return {
    name,
    run,
    bytesStored,
    leave: () => Promise.all([once(child, 'exit'), child.disconnect(), database.end()]),
  };
}

const contestants = [];
for (const name of only ? [only] : ['langgraph', 'floor', 'headcount']) contestants.push(await enter(name));
for (const contestant of contestants) await contestant.run({ agents: 10, steps: 60 });

const table = [];
for (const load of LOADS) {
  const entries = [];
  for (const contestant of contestants) {
    entries.push({
      ...contestant,
      before: await contestant.bytesStored(),
      flowing: [] as number[],
      whole: [] as number[],
    });
  }
  for (let round = 0; round < rounds; round++) {
    for (const entry of entries) {
      const { flowing, whole } = await entry.run(load);
      entry.flowing.push(flowing);
      entry.whole.push(whole);
    }
  }
  for (const { name, before, bytesStored, flowing, whole } of entries) {
    table.push({
      load: `${load.agents} × ${load.steps}${load.asTeam ? ', one team' : ''}`,
      name,
      'steps/s, first to last call': Math.round(median(flowing)),
      'steps/s, whole': Math.round(median(whole)),
      'KiB a step': Number(
        (((await bytesStored()) - before) / 1024 / (rounds * load.agents * load.steps)).toFixed(1),
      ),
    });
  }
}
console.table(table);
console.log(`Medians of ${rounds} rounds. Load average: ${loadavg()[0]?.toFixed(1)}`);

await Promise.all(contestants.map((contestant) => contestant.leave()));
provider.close();
await postgres.stop();
