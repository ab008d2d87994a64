// Has a release write the data that tests/upkeep upgrades and restores.
//   node scripts/release-fixtures.mjs CHECKOUT tests/upkeep/releases/NAME
// CHECKOUT is that release, with its dependencies installed. Only its code touches the data.
import { execFileSync } from 'node:child_process';
import { mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { create } from 'tar';
import { register } from 'tsx/esm/api';
import { findProgram } from './programs.mjs';

const [release, out] = process.argv.slice(2).map((given) => path.resolve(given));
if (!out) throw new Error('Name a checkout of the release, and a folder for the fixtures.');
register({ tsconfig: path.join(release, 'tsconfig.json') });
const released = (file) => import(path.join(release, `${file}.ts`));
const { openEngine } = await released('lib/server/engine');
const { startSimulator } = await released('simulator/simulator');
const { say, use } = await released('simulator/moves');
const { handleOf } = await released('tests/support/cast');
const { startPostgres } = await released('tests/support/postgres-server');
const { git, makeRepository } = await released('tests/support/repository');

/** Rows hold these paths, so they say nothing of the machine. */
const ROOT = '/tmp/headcount-release';
const [home, repo] = [`${ROOT}/home`, `${ROOT}/repository`];

const source = (name, body) => `exports.${name} = (n) => ${body};\n`;
const broken = (name, expected) => ({
  [`${name}.js`]: source(name, 'n'),
  [`${name}.test.js`]: `const assert = require('node:assert');
require('node:test')('${name}', () => assert.equal(require('./${name}').${name}(4), ${expected}));\n`,
});
const write = (file, content) => use('write_file', { path: file, content });
const fix = (name, body) => write(`${name}.js`, source(name, body));

function script(seen) {
  const play = (...moves) => moves[seen.step] ?? say('Done.');
  const handle = handleOf(seen);
  if (seen.firstText.includes('Pick the shorter') && seen.tools.length === 0) return say('WINNER: A');
  if (handle?.includes('entrant')) return say(`A name from ${handle}.`);
  if (handle === 'writer') return play(write('done.txt', 'done\n'));
  if (seen.firstText.includes('Have a note written')) {
    const job = { handle: 'writer', need: 'Write done.txt.', pattern: 'solo', referee: 'test -f done.txt' };
    return play(use('hire', job), say('Waiting.'));
  }
  // Latest first, since a run is told of those before it. This one works on until the money runs out.
  const busy = { ...use('bash', { command: `echo ${seen.step}` }), outputTokens: 3000 };
  if (seen.firstText.includes('Fix half')) return seen.step === 0 ? fix('half', 'n / 2') : busy;
  return play(seen.firstText.includes('Fix square') ? fix('square', 'n * n') : fix('double', 'n * 2'));
}

async function makeRuns(owner) {
  const project = await owner.saveProject({
    path: repo,
    name: 'Arithmetic',
    referee: 'node --test double.test.js',
  });
  async function approve({ id, cards }, kind) {
    await owner.approve({ cardId: cards.find((card) => card.kind === kind && card.status === 'open').id });
    for (;;) {
      await sleep(200);
      const run = await owner.run({ runId: id });
      if (run.status !== 'running') return run;
    }
  }
  async function run(need, input, pins) {
    const pinned = { pattern: 'solo', model: 'claude-sonnet-5-6', budgetUsd: 5, ...pins };
    return approve(await owner.submit({ need, taskType: 'bugfix', pins: pinned, ...input }), 'plan');
  }
  const checkedBy = (name) => ({ projectId: project.id, referee: `node --test ${name}.test.js` });
  return {
    finished: await approve(await run('Fix double.', { projectId: project.id }), 'merge'),
    hiring: await run('Have a note written.', { hires: 'auto' }, { pattern: 'manager' }),
    judged: await run('Name the library.', { judge: 'Pick the shorter.' }, { pattern: 'market', width: 2 }),
    offered: await run('Fix square.', checkedBy('square')),
    held: await run('Fix half.', checkedBy('half'), { budgetUsd: 0.3 }),
  };
}

/** Every query that has something to say of these runs, with the release's answer. */
async function answersOf(owner, runs) {
  const fact = await owner.addFact({ repo, text: 'Each function has a file of its own.' });
  const whole =
    'runs liveRuns cards teams projects payoff exportPayoff spend spendBreakdown settings memoryProjects';
  const queries = [
    ...whole.split(' ').map((name) => [name, {}]),
    ['search', { text: 'fix' }],
    ['memory', { repo }],
    ['exportMemory', { repo }],
    ['factHistory', { factId: fact.id }],
    ['cardDiff', { cardId: runs.offered.cards.find(({ kind }) => kind === 'merge').id }],
    ...Object.values(runs).flatMap(({ id: runId, teamId, agents }) => [
      ['team', { teamId }],
      ...['run', 'timeline', 'diff', 'closingReport'].map((name) => [name, { runId }]),
      ...agents.flatMap(({ handle }) => ['transcript', 'diff'].map((name) => [name, { runId, handle }])),
    ]),
  ];
  return Promise.all(
    queries.map(async ([name, input]) => ({ name, input, answer: await owner[name](input) })),
  );
}

mkdirSync(ROOT);
rmSync(out, { recursive: true, force: true });
mkdirSync(out, { recursive: true });
const postgres = await startPostgres();
const simulator = await startSimulator({ script });
try {
  renameSync(makeRepository({ ...broken('double', 8), ...broken('square', 16), ...broken('half', 2) }), repo);
  const { owner, close } = await openEngine({ home, databaseUrl: postgres.url, ...simulator.endpoint });
  try {
    const runs = await makeRuns(owner);
    for (const [name, { status, outcome }] of Object.entries(runs)) console.log(name, status, outcome);
    const ids = Object.fromEntries(Object.entries(runs).map(([name, { id }]) => [name, id]));
    const shown = { root: ROOT, runs: ids, queries: await answersOf(owner, runs) };
    writeFileSync(path.join(out, 'shown.json.gz'), gzipSync(JSON.stringify(shown)));
    await owner.backup({ file: path.join(out, 'backup.tar.gz') });
  } finally {
    await close();
  }

  // The queue is empty, and makes its own tables.
  const flags = ['--inserts', '--no-owner', '--exclude-schema=graphile_worker', postgres.url];
  const dump = execFileSync(findProgram('pg_dump'), flags, { encoding: 'utf8' });
  // These two lines are for psql alone.
  writeFileSync(path.join(out, 'database.sql.gz'), gzipSync(dump.replace(/^\\(un)?restrict .*$/gm, '')));
  create({ file: path.join(out, 'home.tar.gz'), cwd: home, gzip: true, portable: true, sync: true }, ['.']);
  git(repo, 'bundle', 'create', path.join(out, 'repository.bundle'), 'HEAD', 'main');
} finally {
  await simulator.close();
  await postgres.stop();
  rmSync(ROOT, { recursive: true });
}
