import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { tempDir } from '../support/folder';
import { writeFiles } from '../support/repository';
import { sh, startTeam } from './support';

test('files are written, edited, read and searched, by relative or sandbox path', async () => {
  const { checkout } = await startTeam();
  await checkout.writeFile('src/café au lait.ts', 'one\r\ntwo\r\n');
  await checkout.editFile('/workspace/src/café au lait.ts', { oldText: 'two', newText: '$& three' });
  expect(await checkout.readFile('src/café au lait.ts')).toBe('one\r\n$& three\r\n');
  expect(await checkout.search({ pattern: 'THREE', glob: '*.{ts,tsx}', ignoreCase: true })).toBe(
    'src/café au lait.ts:2:$& three',
  );
  expect(await checkout.search({ pattern: 'one', path: 'a.txt' })).toBe('a.txt:1:one');
  expect(await checkout.search({ pattern: 'absent' })).toBe('No matches.');
});

test('no path or link leads a file tool out of the checkout', async () => {
  const outside = tempDir();
  writeFiles(outside, { 'private.txt': 'private words' });
  const { checkout } = await startTeam();
  await sh(
    checkout,
    `ln -s ${outside} folder; ln -s ${outside}/private.txt file; ln -s ${outside}/new dangling; ln -s .. up`,
  );

  for (const file of [
    `${outside}/private.txt`,
    '../saved',
    'folder/private.txt',
    'file',
    'dangling',
    'up/saved',
  ]) {
    await expect(checkout.readFile(file)).rejects.toThrow(/outside your checkout/);
    await expect(checkout.writeFile(file, 'x')).rejects.toThrow(/outside your checkout/);
    await expect(checkout.editFile(file, { oldText: 'private', newText: 'x' })).rejects.toThrow(
      /outside your checkout/,
    );
  }
  expect(await checkout.search({ pattern: 'private words' })).toBe('No matches.');
  expect(readdirSync(outside)).toEqual(['private.txt']);
  expect(readFileSync(path.join(outside, 'private.txt'), 'utf8')).toBe('private words');
});

test('each mistake is named, with its cure', async () => {
  const { checkout } = await startTeam({ 'a.txt': 'x  y\nz\nz\n', 'blob.bin': 'a\0b', 'dir/b.txt': '' });
  await sh(checkout, 'mkfifo pipe; ln -s loop loop');
  const edit = (oldText: string) => checkout.editFile('a.txt', { oldText, newText: 'new' });
  await expect(checkout.readFile('absent')).rejects.toThrow('absent does not exist');
  await expect(checkout.readFile('dir')).rejects.toThrow('is a folder');
  await expect(checkout.readFile('blob.bin')).rejects.toThrow('is binary');
  await expect(checkout.readFile('pipe')).rejects.toThrow('not a regular file');
  await expect(checkout.readFile('loop')).rejects.toThrow('loop of symbolic links');
  await expect(checkout.readFile('a.txt', { offset: 9 })).rejects.toThrow('ends at line 3');
  await expect(checkout.writeFile('.git/config', '')).rejects.toThrow('inside .git');
  await expect(edit('x y')).rejects.toThrow('other whitespace');
  await expect(edit('z')).rejects.toThrow('2 times');
  await expect(checkout.search({ pattern: '(' })).rejects.toThrow('Perl-style');
});

test('a long file comes in pages that say where to go on', async () => {
  const { checkout } = await startTeam({ 'long.txt': `${'x'.repeat(99)}\n`.repeat(1000) });
  expect(await checkout.readFile('long.txt')).toMatch(/\[Lines 1-300 of 1000. Read on with offset 301.\]$/);
});

test('instructions are found for each folder on the way to a path', async () => {
  const { team, base } = await startTeam({
    'CLAUDE.md': '\uFEFFroot',
    'apps/AGENTS.md': 'apps',
    'apps/CLAUDE.md': 'passed over',
    'apps/wéb site/src/CLAUDE.md': 'src',
    'other/AGENTS.md': 'other',
  });
  const nested = [
    { path: 'apps/AGENTS.md', text: 'apps' },
    { path: 'apps/wéb site/src/CLAUDE.md', text: 'src' },
  ];
  expect(await team.instructions(base)).toBe('root');
  expect(await team.instructionsFor(base, 'apps/wéb site/src/new.ts')).toEqual(nested);
  expect(await team.instructionsFor(base, '/workspace/apps/wéb site/src/')).toEqual(nested);
  for (const file of ['', '.', 'a.txt', '../apps/x', '/apps/x'])
    expect(await team.instructionsFor(base, file)).toEqual([]);
});

test('an edit that is written with \\n keeps a file’s \\r\\n', async () => {
  const { checkout } = await startTeam();
  await checkout.writeFile('a.bat', 'one\r\ntwo\r\n');
  await checkout.editFile('a.bat', { oldText: 'one\ntwo', newText: 'one\nmore\ntwo' });
  expect(await checkout.readFile('a.bat')).toBe('one\r\nmore\r\ntwo\r\n');
});
