import {
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import path from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { sql } from 'drizzle-orm';
import { expect, onTestFinished, test } from 'vitest';
import type { Db } from '@/lib/db/db';
import { databaseOf, openDatabase } from '@/lib/db/open';
import { people } from '@/lib/db/schema/access';
import { parcels } from '@/lib/db/schema/machines';
import { firstOwner, issueLink } from '@/lib/owner/access/people';
import { openEngine } from '@/lib/server/engine';
import { restore } from '@/lib/upkeep/restore';
import { say, use } from '@/simulator/moves';
import { cast } from '../support/cast';
import { DATABASES, eventually, openCard, startEngine } from '../support/engine';
import { tempDir } from '../support/folder';
import { git, makeRepository } from '../support/repository';
import { latch } from '../support/waiting';
import { emptyInstallation, repack } from './fixtures';

/** Asks the database for its tables, so that one which a backup overlooks still shows. */
async function everyRow(db: Db) {
  const query = async (text: string) => ((await db.execute(sql.raw(text))) as any).rows;
  const tables: Record<string, string[]> = {};
  for (const { tablename } of await query(`select tablename from pg_tables where schemaname = 'public'`)) {
    if (tablename === 'machines') continue;
    const rows = await query(`select (to_jsonb(t) - 'machine')::text as row from "${tablename}" t`);
    tables[tablename] = rows.map(({ row }: any) => row).sort();
  }
  return tables;
}

test('an installation moves from Postgres to the embedded database and back with every row intact', async () => {
  const first = await startEngine({ script: () => say('Done: \u2028 "é" \\ \u0000 \ud83d 😀') });
  await first.owner.setKey({ key: 'sk-kept' });
  await first.engine.db
    .insert(people)
    .values({ id: 'p', name: 'owner', role: 'owner', password: 'hash', edition: 'e' });
  await first.run({ need: 'Say\r\nsomething odd.' });
  const piece = Buffer.from(Array.from({ length: 700_000 }, (_, n) => n % 256));
  await first.engine.db.insert(parcels).values([1, 2, 3].map(() => ({ teamId: 'team', piece })));
  await eventually(async () => expect(await first.engine.hasWork()).toBe(false));
  const rows = await everyRow(first.engine.db);
  const [out, back] = ['out', 'back'].map((name) => path.join(tempDir(), name));
  expect(await first.owner.backup({ file: out! })).toMatchObject({ runs: 1, missing: [] });
  expect(statSync(out!).mode & 0o777).toBe(0o600);

  const second = await emptyInstallation('embedded');
  await restore(second, out!);
  const engine = await openEngine(second);
  await engine.owner.backup({ file: back! }).finally(engine.close);

  const third = await emptyInstallation('postgres');
  const { db, close } = await openDatabase(databaseOf(third));
  onTestFinished(close);
  // As `serve` leaves an installation that nobody has signed in to.
  await issueLink(db, await firstOwner(db), null);
  await restore(third, back!);
  expect(await everyRow(db)).toEqual(rows);
  const [next] = await db.insert(parcels).values({ teamId: 'team', piece }).returning({ seq: parcels.seq });
  expect(next!.seq).toBe(4);
});

test('a run backed up mid-command goes on elsewhere with its uncommitted edits, and merges into its clone', async () => {
  const origin = makeRepository({ 'yarn.lock': 'locked\n' });
  onTestFinished(() => rmSync(origin, { recursive: true }));
  symlinkSync('/nowhere/outside', path.join(origin, 'link'));
  git(origin, 'add', '.');
  git(origin, 'commit', '-m', 'Link');
  const old = await startEngine({
    script: cast({
      lead: [
        use('write_file', { path: 'draft.txt', content: 'unsaved\n' }),
        use('bash', { command: 'echo once >> tally; sleep 80' }),
        use('bash', { command: 'cat draft.txt tally' }),
      ],
    }),
  });
  const project = await old.owner.saveProject({ path: `file://${origin}` });
  const { id: runId, teamId } = await old.start({ projectId: project.id });
  const agents = path.join(old.home, 'teams', teamId, 'agents');
  await eventually(() => statSync(path.join(agents, readdirSync(agents)[0]!, 'current/checkout/tally')));
  const file = path.join(tempDir(), 'backup');
  await old.owner.backup({ file });
  expect((await old.show(runId)).status).toBe('running');
  await old.owner.stop({ runId });

  const target = await emptyInstallation('embedded');
  await restore(target, file);
  expect(readdirSync(path.join(target.home, 'teams', teamId))).toEqual(['store.git']);
  const { owner, close } = await openEngine({ ...target, ...old.simulator.endpoint });
  onTestFinished(close);
  const card = await eventually(async () => openCard(await owner.run({ runId }), 'merge'));
  const [told, read] = old.simulator.requests.slice(-2);
  expect(told!.lastText).toMatch(/interrupted/i);
  expect(read!.lastText).toMatch(/unsaved\nonce(?!\s*once)/);

  await owner.approve({ cardId: card.id });
  const clone = project.path.replace(realpathSync(old.home), target.home);
  await eventually(() => expect(readFileSync(path.join(clone, 'draft.txt'), 'utf8')).toBe('unsaved\n'));
  expect(readlinkSync(path.join(clone, 'link'))).toBe('/nowhere/outside');
  expect(git(clone, 'status', '--porcelain')).toBe('');
  expect(existsSync(path.join(project.path, 'draft.txt'))).toBe(false);
});

test.for(DATABASES)('a travelling team is restored with what another machine made (%s)', async (database) => {
  const [away, backedUp] = [latch(), latch()];
  const old = await startEngine({
    async script({ step }) {
      await [away, backedUp][step]?.opened;
      return (
        [use('bash', { command: 'echo away > draft' }), use('bash', { command: 'cat draft' })][step] ??
        say('Done.')
      );
    },
  });
  const other = await openEngine({ ...old.options, home: tempDir() });
  const repo = makeRepository({ 'a.txt': 'one' });
  const { id: runId } = await old.start({ repo });
  await eventually(() => expect(old.simulator.requests).not.toEqual([]));
  await old.restart(() => {
    away.open();
    return eventually(() => expect(old.simulator.requests.at(-1)!.step).toBe(1));
  });
  const file = path.join(tempDir(), 'backup');
  expect(await old.owner.backup({ file })).toMatchObject({ missing: [] });
  await old.owner.stop({ runId });
  await other.close();
  backedUp.open();

  const target = await emptyInstallation(database);
  await restore(target, file);
  const { owner, close } = await openEngine({ ...target, ...old.simulator.endpoint });
  onTestFinished(close);
  const card = await eventually(async () => openCard(await owner.run({ runId }), 'merge'));
  expect(old.simulator.requests.at(-1)!.lastText).toBe('away\n');
  await owner.approve({ cardId: card.id });
  expect(readFileSync(path.join(repo, 'draft'), 'utf8')).toBe('away\n');
});

test.for(DATABASES)('the files in a backup of a busy agent match its conversation (%s)', async (database) => {
  const old = await startEngine({
    database,
    script: ({ step }) => use('bash', { command: `echo ${step} >> steps` }),
  });
  const { id: runId, teamId } = await old.start();
  await eventually(() => expect(old.simulator.requests.length).toBeGreaterThan(3));
  const file = path.join(tempDir(), 'backup');
  await old.owner.backup({ file });
  const calls = old.simulator.requests.length;
  await eventually(() => expect(old.simulator.requests.length).toBeGreaterThan(calls));
  await old.owner.stop({ runId });

  const target = await emptyInstallation('postgres');
  await restore(target, file);
  const { pool, close } = await openDatabase(databaseOf(target));
  onTestFinished(close);
  const { rows } = await pool.query(
    `select "commit", (select count(*)::int from messages where role = 'assistant') as begun,
      (select count(*)::int from messages where content like '%tool_result%') as ended from agents`,
  );
  const store = path.join(target.home, 'teams', teamId, 'store.git');
  git(store, 'fsck', '--strict');
  const written = git(store, 'show', `${rows[0].commit}:steps`).split('\n').length;
  expect(written).toBeGreaterThanOrEqual(rows[0].ended);
  expect(written).toBeLessThanOrEqual(rows[0].begun);
});

test('a file that is damaged, foreign or newer, or a place with data, is refused and nothing changes', async () => {
  const old = await startEngine({ script: () => say('Done.') });
  await old.run();
  const dir = tempDir();
  const file = path.join(dir, 'good');
  await old.owner.backup({ file });
  const good = readFileSync(file);
  await expect(old.owner.backup({ file })).rejects.toThrow(/already exists/);
  await expect(old.owner.backup({ file: path.join(dir, 'no/folder') })).rejects.toThrow(/Cannot write/);
  expect(readdirSync(dir)).toEqual(['good']);

  const repacked = (edit: Parameters<typeof repack>[1]) => readFileSync(repack(file, edit));
  const flipped = (at: number) => Buffer.from(good).fill(good.at(at)! ^ 1, at, at + 1);
  const outside = tempDir();
  const cases: [Buffer, RegExp][] = [
    [Buffer.alloc(0), /damaged/],
    [Buffer.from('task_type,task_id\n'), /damaged/],
    [gzipSync('not a tar'), /damaged/],
    [good.subarray(0, -1), /damaged/],
    [good.subarray(0, good.length / 2), /damaged/],
    [flipped(good.length >> 1), /damaged/],
    [flipped(good.length - 6), /damaged/],
    [gzipSync(gunzipSync(good).subarray(0, 5000)), /damaged/],
    [repacked((top) => void rmSync(`${top}/tables/traffic/0.json`)), /lacks some rows of traffic/],
    [
      repacked((top) => void writeFileSync(`${top}/manifest.json`, '{"headcount":"9.0.0","schema":9e12}')),
      /newer version of Headcount \(9\.0\.0\)/,
    ],
    [
      repacked((top) => void writeFileSync(`${top}/manifest.json`, '{"headcount":"0.0.1","schema":1}')),
      /unknown version of Headcount \(0\.0\.1\)/,
    ],
    [
      repacked((top) => {
        mkdirSync(`${outside}/sub`);
        symlinkSync(outside, `${top}/files/way-out`);
        return ['headcount-backup/files/way-out/sub'];
      }),
      /no backup does/,
    ],
  ];
  const target = await emptyInstallation('postgres');
  for (const [bytes, message] of cases) {
    writeFileSync(path.join(dir, 'bad'), bytes);
    await expect(restore(target, path.join(dir, 'bad'))).rejects.toThrow(message);
    expect(readdirSync(target.home, { recursive: true })).toEqual(['checks']);
  }
  await expect(restore(target, path.join(dir, 'absent'))).rejects.toThrow(/Cannot read/);

  const rows = await everyRow(old.engine.db);
  await expect(restore({ ...target, home: old.home }, file)).rejects.toThrow(/already holds data/);
  await expect(restore({ ...old.options, home: target.home }, file)).rejects.toThrow(
    /database already holds data/,
  );
  expect(await everyRow(old.engine.db)).toEqual(rows);
  expect(await restore(target, file)).toMatchObject({ runs: 1 });
  expect(lstatSync(path.join(target.home, 'teams')).isDirectory()).toBe(true);
});
