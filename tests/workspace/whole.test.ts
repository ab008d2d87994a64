import { chmodSync, existsSync, lstatSync, readdirSync, readFileSync, readlinkSync, rmSync } from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';
import { execa } from 'execa';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { settleAbandoned } from '@/lib/workspace/delivery/landing/landing';
import { openWorkspace } from '@/lib/workspace/workspace';
import { commit } from '../delivery/commit';
import { tempDir } from '../support/folder';
import { git, writeFiles } from '../support/repository';
import { startTeam } from './support';

const FILES = {
  'a.txt': 'one\n',
  'mine.txt': 'mine\n',
  'ours.txt': 'ours\n',
  'folder/x': 'x\n',
  'gone/deep/x': 'x\n',
  file: 'file\n',
  '.gitignore': '*.local\n',
};
const RESHAPE = `rm -rf folder file gone; echo now > folder; mkdir -p file/in; echo now > file/in/x
  ln -sf mine.txt a.txt; echo odd > "$(printf 'odd \\377\\nname')"`;

const bundle = build({
  entryPoints: [path.join(import.meta.dirname, 'doomed.ts')],
  bundle: true,
  write: false,
  platform: 'node',
  format: 'esm',
  banner: { js: "const require = (await import('node:module')).createRequire('/');" },
});

/** Runs doomed.ts. Gives its outcome, or null if it was killed. */
async function doomed(job: object, wrapper: string[] = []) {
  const [program = '', ...args] = [
    ...wrapper,
    process.execPath,
    '--input-type=module',
    '-',
    JSON.stringify(job),
  ];
  const input = (await bundle).outputFiles[0]?.text;
  const { signal, stdout, stderr, failed } = await execa(program, args, {
    input,
    detached: true,
    reject: false,
  });
  if (signal === 'SIGKILL') return null;
  if (failed) throw new Error(stderr);
  return JSON.parse(stdout.split('\n').at(-1) ?? '');
}

/** Every folder, link and file but .git, with its mode and bytes. */
function contents(dir: string, inside = ''): Record<string, string> {
  const at = (name: string) => Buffer.from(path.join(dir, name), 'latin1');
  const names = readdirSync(at(inside), 'latin1').filter((name) => name !== '.git');
  return Object.fromEntries(
    names.flatMap((name) => {
      const file = path.join(inside, name);
      const stat = lstatSync(at(file));
      if (stat.isDirectory()) return [[file, 'folder'], ...Object.entries(contents(dir, file))];
      return [[file, `${stat.mode} ${(stat.isSymbolicLink() ? readlinkSync : readFileSync)(at(file))}`]];
    }),
  );
}

const stateOf = (dir: string) => ({
  files: contents(dir),
  index: git(dir, 'ls-files', '--stage'),
  status: git(dir, '--no-optional-locks', 'status', '--porcelain', '--ignored', '-uall'),
});

function expectNoStrays(repository: string, home: string) {
  const names = readdirSync(path.join(repository, '.git'), { recursive: true }) as string[];
  expect(names.filter((name) => /\.lock$|headcount|tmp_/.test(name))).toEqual([]);
  expect(git(repository, 'count-objects', '-v')).toContain('\ngarbage: 0');
  expect(readdirSync(path.join(home, 'merges')).filter((name) => name.endsWith('.json'))).toEqual([]);
}

const restart = (home: string) => openWorkspace({ home }).then((workspace) => workspace.close());

async function withWork(command: string, files: Record<string, string> = FILES) {
  const started = await startTeam(files);
  const { home, target, team } = started;
  const commit = await started.work(command);
  return { ...started, job: { home, target, commit }, merge: () => team.merge(target, commit, 'Work') };
}

test('killed before any one of its acts, a merge is undone or finished', { timeout: 180_000 }, async () => {
  const { repository, home, base, job, merge } = await withWork(RESHAPE);
  const before = stateOf(repository);
  await merge();
  const after = stateOf(repository);
  const ends = new Set<boolean>();
  for (let killAt = 1, isKilled = true; isKilled; killAt++) {
    if (git(repository, 'rev-parse', 'main') !== base) git(repository, 'reset', '--hard', base);
    rmSync(path.join(home, 'merges'), { recursive: true });
    isKilled = (await doomed({ ...job, killAt })) === null;
    expect(await settleAbandoned(home)).toEqual([]);
    const isMerged = git(repository, 'rev-parse', 'main') !== base;
    expect(stateOf(repository), `killed at ${killAt}`).toEqual(isMerged ? after : before);
    expectNoStrays(repository, home);
    if (isKilled) ends.add(isMerged);
  }
  expect([...ends]).toEqual([false, true]);
});

test('a merge of 3,000 files that is killed halfway is undone at the next start, around what the owner has done since', async () => {
  const names = Array.from({ length: 3000 }, (_, n) => `f/${1000 + n}`);
  const files = Object.fromEntries(names.map((name) => [name, 'old\n']));
  const { repository, home, job, merge } = await withWork('for f in f/*; do echo new > $f; done', files);
  const read = (name: string) => readFileSync(path.join(repository, name), 'utf8');
  expect(await doomed({ ...job, killAt: 3000 })).toBeNull();
  expect([read('f/1000'), read('f/3999')]).toEqual(['new\n', 'old\n']);

  rmSync(path.join(repository, '.git/index.lock'));
  rmSync(path.join(repository, 'f/1001'));
  writeFiles(repository, { 'f/1000': 'own\n', 'f/3999': 'own\n', 'staged.txt': 'own\n' });
  git(repository, 'add', 'staged.txt');
  writeFiles(repository, { '.git/index.lock': 'theirs' });
  expect(await doomed({ home, killAt: 700 })).toBeNull();
  await restart(home);

  expect([read('.git/index.lock'), read('f/1000'), read('f/3999')]).toEqual(['theirs', 'own\n', 'own\n']);
  rmSync(path.join(repository, '.git/index.lock'));
  expect(git(repository, 'status', '--porcelain')).toBe('M f/1000\n D f/1001\n M f/3999\nA  staged.txt');
  expectNoStrays(repository, home);
  git(repository, 'restore', 'f');
  expect(await merge()).toMatchObject({ merged: true });
});

test('killed once the branch has moved, a merge is finished though the owner has broken the lock and staged more', async () => {
  const { repository, home, base, job, merge } = await withWork('echo two > a.txt');
  for (let killAt = 20; git(repository, 'rev-parse', 'main') === base; killAt++) {
    await settleAbandoned(home);
    rmSync(path.join(home, 'merges'), { recursive: true, force: true });
    await doomed({ ...job, killAt });
  }
  rmSync(path.join(repository, '.git/index.lock'));
  writeFiles(repository, { 'mine.txt': 'staged\n' });
  git(repository, 'add', 'mine.txt');
  expect(await merge()).toEqual({ merged: true, commit: git(repository, 'rev-parse', 'main') });
  expect(git(repository, 'status', '--porcelain')).toBe('M  mine.txt');
  expectNoStrays(repository, home);
});

function useFilter(repository: string, smudge: string) {
  writeFiles(repository, { '.git/info/attributes': 'z.txt filter=own\n' });
  for (const [key, value] of Object.entries({ smudge, clean: 'cat', required: 'true' }))
    git(repository, 'config', `filter.own.${key}`, value);
}

test('a process that starts during another’s merge leaves it alone', async () => {
  const { repository, home, merge } = await withWork('echo z > z.txt');
  const signs = tempDir();
  useFilter(repository, `touch ${signs}/here; until [ -e ${signs}/go ]; do sleep 0.05; done; cat`);
  const merging = merge();
  await expect.poll(() => existsSync(path.join(signs, 'here')), { timeout: 30_000 }).toBe(true);
  await doomed({ home });
  writeFiles(signs, { go: '' });
  expect(await merging).toMatchObject({ merged: true });
  expect(git(repository, 'status', '--porcelain')).toBe('');
});

test('an edit made while the merge is being prepared stops it', async () => {
  const { repository, merge } = await withWork('echo two > a.txt; echo two > mine.txt; echo z > z.txt');
  useFilter(repository, 'echo typing >> mine.txt; cat');
  expect(await merge()).toEqual({ merged: false, explanation: expect.stringContaining('mine.txt') });
  expect(git(repository, 'status', '--porcelain')).toBe('M mine.txt');
});

/** Even root then obeys a folder's mode. */
const UNPRIVILEGED = ['bwrap', '--dev-bind', '/', '/', '--cap-drop', 'ALL'];

test.each<[string, RegExp | null, (repository: string) => string[] | undefined]>([
  ['a failing filter', /smudge filter own failed/, (repository) => void useFilter(repository, 'false')],
  ['a kill while git writes', null, (repository) => void useFilter(repository, 'kill -9 0')],
  ['a file that there is no room for', /z\.txt|XFSZ/, () => ['sh', '-c', 'ulimit -f 100; exec "$@"', 'sh']],
  [
    'a read-only folder',
    /EACCES.*gone\/deep/,
    (repository) => {
      chmodSync(path.join(repository, 'gone/deep'), 0o555);
      return UNPRIVILEGED;
    },
  ],
])('after %s, nothing is merged and nothing has changed', async (_, cause, arrange) => {
  const { repository, home, base, job } = await withWork(`${RESHAPE}; yes | head -c 500000 > z.txt`);
  const wrapper = arrange(repository);
  const before = [stateOf(repository), git(repository, 'count-objects', '-v')];
  const outcome = await doomed(job, wrapper);
  expect(outcome).toEqual(cause && { merged: false, explanation: expect.stringMatching(cause) });
  if (!outcome) await restart(home);
  expect([stateOf(repository), git(repository, 'count-objects', '-v')]).toEqual(before);
  expect(git(repository, 'rev-parse', 'main')).toBe(base);
  expectNoStrays(repository, home);
  chmodSync(path.join(repository, 'gone/deep'), 0o755);
});

const COMMIT = 'git add -A; git commit -q --allow-empty -m Step';
/** Each is a list of commands, with a save after each. */
const HABITS = {
  edit: ['echo more >> ours.txt; chmod +x ours.txt'],
  reshape: [RESHAPE],
  amend: [`echo secret > .env; ${COMMIT}`, 'git rm -q .env; git commit -q --allow-empty --amend -m Better'],
  remove: [`echo secret > key; ${COMMIT}`, `rm key; ${COMMIT}`],
  reset: [`echo secret > tried; ${COMMIT}`, 'git reset -q --hard HEAD^'],
  stash: ['echo secret > stashed; git stash -qu'],
  branch: [`git switch -qC side; echo secret > side; ${COMMIT}`, 'git switch -q --detach HEAD^'],
  merge: [
    `git switch -q --detach; echo m >> merged; ${COMMIT}; git switch -q --detach HEAD^; git merge -q --no-ff -m M @{-1}`,
  ],
};

const STATES = {
  moved: (dir: string) => commit(dir, { 'theirs.txt': 'theirs\n' }),
  staged: (dir: string) => {
    writeFiles(dir, { 'staged.txt': 'staged\n' });
    git(dir, 'add', 'staged.txt');
  },
  dirty: (dir: string) => writeFiles(dir, { 'mine.txt': 'edit\n' }),
  untracked: (dir: string) => writeFiles(dir, { 'notes/loose.txt': 'loose\n' }),
  ignored: (dir: string) => writeFiles(dir, { 'gone/keys.local': 'keys\n' }),
};

const objectsIn = (dir: string) =>
  git(dir, 'cat-file', '--batch-all-objects', '--batch-check=%(objectname)').split('\n');

test('whatever the agents’ habits, the owner’s state and the moment of a kill, the branch gains the card’s diff and no more', {
  timeout: 180_000,
}, async () => {
  const cases = fc.record({
    habits: fc.shuffledSubarray(Object.keys(HABITS) as (keyof typeof HABITS)[], { minLength: 3 }),
    states: fc.subarray(Object.keys(STATES) as (keyof typeof STATES)[], { minLength: 1 }),
    place: fc.constantFrom('here', 'linked', 'nowhere'),
    killAt: fc.noBias(fc.integer({ min: 10, max: 50 })),
  });
  const property = fc.asyncProperty(cases, async ({ habits, states, place, killAt }) => {
    const { repository, home, team, target, work } = await startTeam(FILES);
    for (const command of habits.flatMap((habit) => HABITS[habit])) await work(`set -e; ${command}`);
    const offered = await work('echo done > done.txt');
    const dir = place === 'linked' ? path.join(tempDir(), 'linked') : repository;
    if (place !== 'here') git(repository, 'switch', '-c', 'other');
    if (place === 'linked') git(repository, 'worktree', 'add', dir, 'main');
    for (const state of states) STATES[state](dir);
    const tip = await team.importBase(target);
    const card = await team.diff((await team.forkOf(tip, offered))!, offered);
    const [before, known] = [stateOf(dir), objectsIn(repository)];

    // What git alone makes of the card's patch, in a copy of the owner's tree.
    const model = tempDir();
    await execa('cp', ['-a', `${dir}/.`, model]);
    rmSync(path.join(model, '.git'), { recursive: true });
    if (place !== 'nowhere') await execa('git', ['apply'], { cwd: model, input: exactly(card) });

    await doomed({ home, target, commit: offered, killAt });
    await settleAbandoned(home);
    if (git(repository, 'rev-parse', 'main') === tip) expect(stateOf(dir)).toEqual(before);
    const outcome = await team.merge(target, offered, 'Work');

    const head = git(repository, 'rev-parse', 'main');
    expect([outcome, git(repository, 'rev-parse', 'main^@')]).toMatchObject([
      { merged: true, commit: head },
      tip,
    ]);
    expect(git(repository, '-c', 'core.quotePath=false', 'diff', '--no-renames', tip, head)).toBe(
      card.patch.trim(),
    );
    expect([contents(dir), stateOf(dir).status]).toEqual([contents(model), before.status]);
    const own = git(repository, 'rev-list', '--objects', '--no-object-names', head).split('\n');
    const others = objectsIn(repository).filter((object) => !known.includes(object) && !own.includes(object));
    // A kill just before the branch moved leaves that attempt's commit, which has the same files and parent.
    for (const other of others)
      expect(git(repository, 'rev-parse', `${other}^@`, `${other}:`)).toBe(
        git(repository, 'rev-parse', tip, `${head}:`),
      );
    expectNoStrays(repository, home);
  });
  await fc.assert(property, { seed: 13, numRuns: 10, endOnFailure: true });
});

/** The patch with the one byte that is not UTF-8 put back. */
const exactly = ({ patch }: { patch: string }) => Buffer.from(patch.replaceAll('\uFFFD', '\xff'), 'latin1');
