import { mkdtempSync, rmSync } from 'node:fs';
import { loadavg, tmpdir } from 'node:os';
import path from 'node:path';
import { program } from 'commander';
import { quantile } from 'simple-statistics';
import type { Db } from '@/lib/db/db';
import { openDatabase } from '@/lib/db/open';
import { pinOrRefuse } from '@/lib/memory/cites';
import { fileFindings } from '@/lib/memory/filing';
import { asMarkdown, factsAt } from '@/lib/memory/present';
import { searchFacts } from '@/lib/memory/search';
import { snapshotOf } from '@/lib/memory/snapshot';
import { insertFacts, writing } from '@/lib/memory/store';
import { allFacts, headOf } from '@/lib/memory/view';
import { RECALLED } from '@/lib/supervisor/memory/recall';
import { inspectRepository } from '@/lib/workspace/repository';
import { openWorkspace } from '@/lib/workspace/workspace';
import { startPostgres } from '@/tests/support/postgres-server';
import { git, makeRepository } from '@/tests/support/repository';

const options = program
  .description('Times recall over made-up facts of one project, whose words follow Zipf’s law.')
  .option('--facts <n>', 'how many facts', Number, 100_000)
  .option('--server', 'use a Postgres server of its own, in place of the embedded database')
  .parse()
  .opts<{ facts: number; server?: boolean }>();

const VOCABULARY = 30_000;
const WORDS_A_FACT = 20;
const BATCH = 500;
const SEARCHES = 100;
const CHECKED_SEARCHES = 40;
const FILES = 200;

let seed = 1;
function random(): number {
  seed = (seed * 48_271) % 2_147_483_647;
  return seed / 2_147_483_647;
}

const times = <T>(length: number, make: (index: number) => T): T[] =>
  Array.from({ length }, (_, index) => make(index));
/** The word of rank 1 is in three facts of four. */
const anyWord = () => `word${Math.floor(VOCABULARY ** random())}`;
const rankedFrom = (first: number, count: number) => () => `word${first + Math.floor(random() * count)}`;
const phrase = (length: number, word = anyWord) => times(length, word).join(' ');

const QUERIES: Record<string, () => string> = {
  'one rare word': () => phrase(1, rankedFrom(10_000, 10_000)),
  'the commonest word': () => 'word1',
  'the three commonest words': () => 'word1 word2 word3',
  'ten of the 30 commonest': () => phrase(10, rankedFrom(1, 30)),
  'a need of 15 words': () => phrase(15),
  'a need of 300 words': () => phrase(300),
};

async function time(label: string, rounds: number, work: (round: number) => Promise<unknown>) {
  const taken: number[] = [];
  const before = process.cpuUsage();
  for (let round = 0; round < rounds; round++) {
    const started = performance.now();
    await work(round);
    taken.push(performance.now() - started);
  }
  const { user, system } = process.cpuUsage(before);
  const figures = [...quantile(taken, [0, 0.5, 0.95]), (user + system) / 1000 / rounds];
  console.log(`| ${label} | ${figures.map((ms) => ms.toFixed(1)).join(' | ')} |`);
}

const home = mkdtempSync(path.join(tmpdir(), 'headcount-bench-'));
const source = (file: number) => times(300, (line) => `const value${line} = ${file};`).join('\n');
const repository = makeRepository(Object.fromEntries(times(FILES, (file) => [`${file}.js`, source(file)])));
const server = options.server ? await startPostgres() : null;
const database = await openDatabase(server ? { url: server.url } : { folder: path.join(home, 'db') });
const workspace = await openWorkspace({ home });

async function recall(db: Db, query: string) {
  await fileFindings({ db, workspace }, repository);
  return searchFacts(db, repository, query, RECALLED.ranked);
}

async function measure(db: Db): Promise<void> {
  console.log(
    '| Milliseconds | Fastest | Median | 95th percentile | Own CPU |\n| --- | ---: | ---: | ---: | ---: |',
  );
  await time('a project with no facts', SEARCHES, () => recall(db, phrase(15)));
  const cites = await pinOrRefuse(
    await headOf(repository),
    times(FILES, (file) => `${file}.js:100-104`),
  );
  await time(`writing ${BATCH} facts`, options.facts / BATCH, () => {
    const drafts = times(BATCH, (index) => ({
      kind: 'lesson' as const,
      text: phrase(WORDS_A_FACT),
      cites: cites.slice(index % FILES, (index % FILES) + 1),
      vouchedBy: 'owner' as const,
      runId: null,
    }));
    return writing(db, repository, (tx) => insertFacts(tx, repository, drafts));
  });
  for (const [label, query] of Object.entries(QUERIES))
    await time(label, SEARCHES, () => recall(db, query()));

  // A commit for each round, so that none finds its files read already.
  const files = workspace.team('team_bench');
  const base = await files.importBase(await inspectRepository(repository));
  const commits = { yours: [] as string[], 'a team’s': [] as string[] };
  for (let round = 0; round < CHECKED_SEARCHES; round++) {
    git(repository, 'commit', '--allow-empty', '--message', 'Again');
    commits.yours.push(git(repository, 'rev-parse', 'HEAD'));
    commits['a team’s'].push(await files.trees.rewrite(base, '0.js', `${source(0)}\n// ${round}`, 'Again'));
  }
  for (const [whose, each] of Object.entries(commits)) {
    await time(`15 words, cites checked: ${whose}`, each.length, async (round) => {
      const found = (await recall(db, phrase(15))).slice(0, RECALLED.checked);
      return factsAt(snapshotOf(repository, each[round] ?? '', files.trees), found);
    });
  }
  await time('export', 1, async () => asMarkdown('bench', await allFacts(db, repository)));
  console.log(`${options.facts} facts, load average ${loadavg()[0]?.toFixed(1)}`);
}

await measure(database.db).finally(async () => {
  await Promise.all([database.close(), workspace.close()]);
  await server?.stop();
  for (const folder of [home, repository]) rmSync(folder, { recursive: true });
});
