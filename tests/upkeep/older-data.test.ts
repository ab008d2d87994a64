import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { parse } from 'csv-parse/sync';
import { readMigrationFiles } from 'drizzle-orm/migrator';
import { extract } from 'tar';
import { describe, expect, onTestFinished, test } from 'vitest';
import { MIGRATIONS } from '@/lib/db/db';
import { databaseOf, openDatabase } from '@/lib/db/open';
import { SCHEMA_VERSIONS } from '@/lib/db/version';
import { openEngine } from '@/lib/server/engine';
import { restore } from '@/lib/upkeep/restore';
import { allTables } from '@/lib/upkeep/schema';
import { say, use } from '@/simulator/moves';
import { simulate } from '../model/fixtures';
import { DATABASES, eventually, openCard } from '../support/engine';
import { tempDir } from '../support/folder';
import { git } from '../support/repository';
import {
  emptyInstallation,
  releasedInstallation,
  releaseFile,
  releaseText,
  repack,
  runSql,
} from './fixtures';

type Installation = Awaited<ReturnType<typeof emptyInstallation>>;

const BACKUP = releaseFile('backup.tar.gz');
const { root, runs } = JSON.parse(releaseText('shown.json'));
const RELEASED_REPO = `${root}/repository`;
const APPLIED = 'select hash from drizzle.__drizzle_migrations order by id';
const FIRST_MIGRATION = [{ hash: readMigrationFiles(MIGRATIONS)[0]!.hash }];

function ownersRepository(): string {
  const dir = tempDir();
  git(dir, 'clone', releaseFile('repository.bundle'), 'repository');
  return path.join(dir, 'repository');
}

const pick = (from: any, keys: string) => Object.fromEntries(keys.split(' ').map((key) => [key, from[key]]));
const rowsIn = ({ csv }: any): any[] => parse(csv, { columns: true });
/** But for the ids in a checkout's path, since a backup leaves checkouts out. */
const namesIn = (answer: unknown) =>
  JSON.stringify(answer).match(/(?<!\/)\b[a-z]+_[a-z0-9]{12}\b|Arithmetic|\w+\.js\b/g) ?? [];
const rowCount = ({ taskTypes }: any) => taskTypes.reduce((sum: number, { rows }: any) => sum + rows, 0);
const whole = (answer: any) => answer;

/** What must be just as the release showed it. Any other answer may change its form, but must name all that it did. */
const KEPT: Record<string, (answer: any) => unknown> = {
  run: (run) => ({
    ...pick(run, 'id status capUsd spentUsd outcome traffic'),
    plan: pick(run.plan, 'pattern model width budgetUsd reasons'),
    agents: run.agents.map((agent: any) => pick(agent, 'handle manager role model status spentUsd')),
    cards: run.cards.map((card: any) => pick(card, 'id kind status')),
  }),
  exportPayoff: (answer) =>
    rowsIn(answer).map((row) => pick(row, 'task_type task_id pattern model width success cost_usd')),
  projects: (projects) => projects.map((project: any) => pick(project, 'id name path referee')),
  transcript: whole,
  diff: whole,
  cardDiff: whole,
  search: whole,
  exportMemory: whole,
};

async function expectAllToGoOn(target: Installation, repo: string) {
  const simulator = await simulate(({ lastText }) =>
    lastText.includes('n / 2') ? say('Finished.') : use('bash', { command: 'cat half.js' }),
  );
  const { owner, close } = await openEngine({ ...target, ...simulator.endpoint });
  onTestFinished(close);

  const { queries } = JSON.parse(releaseText('shown.json').replaceAll(RELEASED_REPO, repo));
  for (const { name, input, answer } of queries) {
    const now = JSON.parse(JSON.stringify(await (owner as any)[name](input)));
    const kept = KEPT[name];
    if (kept) expect(kept(now), name).toMatchObject(kept(answer) as object);
    // A manager's command and a judge's pick no longer count there, and are still in the export.
    else if (name === 'payoff') expect([rowCount(now), now.unvouchedRows]).toEqual([rowCount(answer) - 2, 2]);
    // Spend is shown for the last days alone.
    else if (!name.startsWith('spend'))
      expect(namesIn(now), name).toEqual(expect.arrayContaining(namesIn(answer)));
  }
  const authors = rowsIn(await owner.exportPayoff({})).map((row) => [row.run_id, row.referee_by]);
  expect(Object.fromEntries(authors)).toMatchObject({
    [runs.hiring]: 'agent',
    [runs.judged]: 'judge',
    [runs.finished]: expect.not.stringMatching(/agent|judge/),
  });

  async function merge(runId: string) {
    const card = await eventually(async () => openCard(await owner.run({ runId }), 'merge'));
    await owner.approve({ cardId: card.id });
    await eventually(async () =>
      expect(await owner.run({ runId })).toMatchObject({ status: 'done', outcome: 'pass' }),
    );
  }
  await merge(runs.offered);
  expect(git(repo, 'show', 'main:square.js')).toContain('n * n');
  expect(simulator.requests).toEqual([]);

  await owner.resume({ runId: runs.held, addUsd: 2 });
  await merge(runs.held);
  expect(git(repo, 'show', 'main:half.js')).toContain('n / 2');
  expect(simulator.requests[0]!.step).toBeGreaterThan(2);
  expect(simulator.rejections).toEqual([]);
}

test('migrations are in the order they were made, or an upgrade would skip one, and each has a snapshot', () => {
  expect(SCHEMA_VERSIONS).toEqual(SCHEMA_VERSIONS.toSorted((a, b) => a - b));
  const files = readdirSync(path.join(MIGRATIONS.migrationsFolder, 'meta'));
  expect(files.filter((name) => name.endsWith('_snapshot.json'))).toHaveLength(SCHEMA_VERSIONS.length);
});

describe.for(DATABASES)('what the release wrote (%s)', { timeout: 120_000 }, (database) => {
  test('is upgraded in place: all is shown, its merge card merges and its held run ends', async () => {
    const repo = ownersRepository();
    const dump = releaseText('database.sql').replaceAll(RELEASED_REPO, repo);
    const { target, where } = await releasedInstallation(database, dump);
    extract({ file: releaseFile('home.tar.gz'), cwd: target.home, sync: true, strict: true });
    // The dump is from Postgres. The embedded database records no machine.
    if (database === 'embedded') await runSql(where, 'update teams set machine = null');
    expect(await runSql(where, APPLIED)).toEqual(FIRST_MIGRATION);
    await expectAllToGoOn(target, repo);
  });

  test('is restored where a server has been started, and goes on likewise', async () => {
    const target = await emptyInstallation(database);
    await (await openEngine(target)).close();
    expect(await restore(target, BACKUP)).toMatchObject({ runs: 5 });

    // An owner would put the repository at its old path, which tests that run together cannot share.
    const repo = ownersRepository();
    const moves = allTables().flatMap(({ name, columns }) =>
      columns
        .filter(({ type }) => type === 'text')
        .map(
          (column) =>
            `update "${name}" set "${column.name}" = replace("${column.name}", '${RELEASED_REPO}', '${repo}')`,
        ),
    );
    await runSql(databaseOf(target), moves.join(';'));
    await expectAllToGoOn(target, repo);
  });

  test('is not upgraded by a restore that refuses to replace it', async () => {
    const { target, where } = await releasedInstallation(database);
    await expect(restore(target, BACKUP)).rejects.toThrow(/database already holds data/);
    expect(await runSql(where, APPLIED)).toEqual(FIRST_MIGRATION);
  });

  test('changes nothing when a migration fails on it, even in the release’s own empty database', async () => {
    const target = await emptyInstallation(database);
    const where = databaseOf(target);
    await (await openDatabase(where, SCHEMA_VERSIONS[0])).close();
    const unreadable = repack(BACKUP, (top) => {
      const file = `${top}/tables/assignments/0.json`;
      const rows = JSON.parse(readFileSync(file, 'utf8'));
      writeFileSync(file, JSON.stringify(rows.map((row: object) => ({ ...row, brief: 'not JSON' }))));
    });
    await expect(restore(target, unreadable)).rejects.toThrow(/Nothing was restored \(.*json/);
    expect(await runSql(where, APPLIED)).toEqual(FIRST_MIGRATION);
    expect(await runSql(where, 'select from teams')).toEqual([]);
    expect(readdirSync(target.home).filter((name) => name !== 'database')).toEqual(['checks']);
    expect(readdirSync(path.join(target.home, 'checks'))).toEqual([]);

    expect(await restore(target, BACKUP)).toMatchObject({ runs: 5 });
  });
});
