import { rmSync } from 'node:fs';
import fc from 'fast-check';
import { expect, it, onTestFinished } from 'vitest';
import { locate, parsePlace, pin, pinAll, placesChangedBy } from '@/lib/memory/cites';
import { formatPlace } from '@/lib/memory/fact';
import { snapshotOf } from '@/lib/memory/snapshot';
import { headOf } from '@/lib/memory/view';
import { openWorkspace } from '@/lib/workspace/workspace';
import { git, makeRepository, writeFiles } from '@/tests/support/repository';

const SOURCE = 'function a() {\n  return 0;\n}\nfunction b() {\n  return 0;\n}\n';

function repository(files: Record<string, string>) {
  const dir = makeRepository(files);
  onTestFinished(() => rmSync(dir, { recursive: true }));
  return dir;
}

it.each([
  ['moved down', 'a.js:1-2', { 'a.js': `// New.\n\n${SOURCE}` }, 'a.js:3-4'],
  ['saved with other line endings', 'a.js:1-2', { 'a.js': SOURCE.replaceAll('\n', '\r\n') }, 'a.js:1-2'],
  ['saved with a byte order mark', 'a.js:1-2', { 'a.js': `\uFEFF${SOURCE}` }, 'a.js:1-2'],
  ['in a file that was renamed', 'a.js:4-5', { 'lib/é b.js': SOURCE }, 'lib/é b.js:4-5'],
  ['moved along with a twin', 'a.js:5', { 'a.js': `\n${SOURCE}` }, 'a.js:6'],
  ['changed', 'a.js:1-2', { 'a.js': SOURCE.replace('0', '1') }, null],
  ['changed while a twin stays', 'a.js:2', { 'a.js': SOURCE.replace('0', '1') }, null],
  ['deleted with their file', 'a.js:1', { 'b.js': 'other\n' }, null],
])('lines %s', async (_, place, files, expected) => {
  const dir = repository({ 'a.js': SOURCE });
  const cite = await pin(await headOf(dir), parsePlace(place));
  git(dir, 'rm', 'a.js');
  writeFiles(dir, files);
  git(dir, 'add', '--all');
  git(dir, 'commit', '--message', 'Change');
  const found = await locate(await headOf(dir), cite);
  expect(found && formatPlace(found)).toBe(expected);
});

it('cites are read from a commit that only a team has, whatever else is asked for with them', async () => {
  const dir = repository({ 'a.js': SOURCE, 'empty.js': '', 'lib/b.js': 'one\n\n' });
  const workspace = await openWorkspace({ home: repository({}) });
  onTestFinished(() => workspace.close());
  const files = workspace.team('team_1');
  const commit = await files.trees.rewrite(
    await files.importBase({ path: dir, branch: 'main' }),
    'a.js',
    'new\n',
    'Edit',
  );

  const places = ['gone.js:1', 'a.js:1', 'a.js:2', 'empty.js:2', 'lib:1', '../a.js:1', 'lib/b.js:1-2'];
  const cites = await pinAll(snapshotOf(dir, commit, files.trees), places.map(parsePlace));
  expect(cites.map(({ quote }) => quote)).toEqual([null, ['new'], null, null, null, null, ['one', '']]);
});

it('a patch is cited by the first lines that it adds to each file', () => {
  const numbers = Array.from({ length: 30 }, (_, n) => `${n + 1}\n`).join('');
  const dir = repository({ 'a b.js': numbers, 'gone.js': 'x\n', 'less.js': 'x\ny\n' });
  git(dir, 'rm', 'gone.js');
  const edited = numbers.replace('2\n', '').replace('20\n', '++ b/x\ntwenty\n').replace('30', 'end');
  writeFiles(dir, { 'a b.js': edited, 'less.js': 'x\n', 'new.js': 'one' });
  git(dir, 'add', '--all');
  expect(placesChangedBy(git(dir, 'diff', '--cached')).map(formatPlace)).toEqual([
    'a b.js:19-20',
    'new.js:1',
  ]);
});

it('a place reads back as it was written', () => {
  const path = fc.stringMatching(/^\w[\w :é-]{0,20}$/);
  const line = fc.integer({ min: 1, max: 9999 });
  const readsBack = fc.property(path, line, fc.nat(50), (path, line, more) => {
    const place = { path, line, endLine: line + more };
    expect(parsePlace(formatPlace(place))).toEqual(place);
  });
  fc.assert(readsBack, { seed: 5 });
});
