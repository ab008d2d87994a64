import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { Readable } from 'node:stream';
import fc from 'fast-check';
import { parseDiff } from 'react-diff-view';
import { expect, test } from 'vitest';
import { describeDiff } from '@/lib/cli/views/run';
import { diffOf, nameOf, patchOf, remarksOn, unquote } from '@/lib/workspace/patch';
import { DIFF_FORMAT, readDiff } from '@/lib/workspace/store/diff';
import { Store } from '@/lib/workspace/store/store';
import { tempDir } from '../support/folder';
import { sh, startTeam } from './support';

/** By name, a character a byte. */
type Tree = Record<string, { mode: string; content: string }>;

async function newStore() {
  const store = new Store(path.join(tempDir(), 'store.git'));
  await store.create();
  const git = (args: string[], input = '') =>
    execFileSync('git', ['-C', store.dir, ...args], { input: Buffer.from(input, 'latin1') });
  function commit(tree: Tree): string {
    const files = Object.entries(tree).map(([name, { mode, content }]) => {
      const quoted = name.replace(/./gs, (byte) => `\\${byte.charCodeAt(0).toString(8).padStart(3, '0')}`);
      return mode === '160000'
        ? `M ${mode} ${content} "${quoted}"\n`
        : `M ${mode} inline "${quoted}"\ndata ${content.length}\n${content}\n`;
    });
    const start = 'commit refs/heads/x\nmark :1\ncommitter A <a@example.com> 0 +0000\ndata 0\n';
    return String(
      git(['fast-import', '--quiet', '--force'], `${start}${files.join('')}\nget-mark :1\n`),
    ).trim();
  }
  return {
    store,
    git,
    commit,
    diff: (before: Tree, after: Tree) => store.diff(commit(before), commit(after)),
  };
}

const plain = (content: string) => ({ mode: '100644', content });
const NAMES = [
  'a',
  'a b/a b',
  ' b',
  'say "hi"',
  '"q"',
  'x\ny',
  't\tb',
  'b\\n',
  '\xff',
  '\xfe',
  'caf\xc3\xa9',
  ':1 2 x',
];
const LINES = ['one', 'two', 'diff --git a/a b/a', '@@ -1 +1 @@', '-- a/a', '++ b/a', 'Binary files'];
const text = fc
  .array(fc.constantFrom(...LINES), { maxLength: 3 })
  .map((all) => all.map((l) => `${l}\n`).join(''));
const entry = fc.oneof(
  fc.record({ mode: fc.constantFrom('100644', '100755'), content: text }),
  fc.record({ mode: fc.constant('100644'), content: fc.constantFrom('\0one', '\0two', 'same\n') }),
  fc.record({ mode: fc.constant('120000'), content: fc.constantFrom('here', 'there') }),
  fc.record({ mode: fc.constant('160000'), content: fc.constantFrom('1'.repeat(40), '2'.repeat(40)) }),
);
const tree = fc.dictionary(fc.constantFrom(...NAMES), entry, { minKeys: 4 });

const linesOf = (file: Tree[string] | undefined) =>
  (file?.mode === '160000'
    ? [`Subproject commit ${file.content}`]
    : (file?.content.split('\n') ?? [])
  ).filter(Boolean);

test('every changed file is listed under its own name with its own lines, however the output arrives', async () => {
  const { git, commit } = await newStore();
  const property = fc.asyncProperty(
    tree,
    tree,
    fc.integer({ min: 1, max: 60 }),
    async (before, after, size) => {
      const output = git([
        '-c',
        'core.quotePath=false',
        'diff-tree',
        '-r',
        ...DIFF_FORMAT,
        commit(before),
        commit(after),
      ]);
      const chunks = Array.from({ length: Math.ceil(output.length / size) }, (_, n) =>
        output.subarray(n * size, (n + 1) * size),
      );
      const diff = await readDiff(Readable.from(chunks), async () => new Map());

      const names = diff.files.map((file) =>
        file.quoted ? unquote(file.quoted) : Buffer.from(file.path).toString('latin1'),
      );
      const changed = NAMES.filter((name) => JSON.stringify(before[name]) !== JSON.stringify(after[name]));
      expect(names.toSorted()).toEqual(changed.toSorted());
      expect(new Set(diff.files.map(nameOf)).size).toBe(changed.length);
      expect(diff.files.map((file) => patchOf(diff, file)).join('')).toBe(diff.patch);
      for (const [index, file] of diff.files.entries()) {
        const [was, is] = [before[names[index]!], after[names[index]!]];
        expect(file.modes).toEqual([was?.mode ?? null, is?.mode ?? null]);
        expect(Boolean(file.binary)).toBe([was, is].some((side) => side?.content.includes('\0')));
        if (file.binary || was?.content === is?.content) continue;
        const changes = parseDiff(patchOf(diff, file)!).flatMap(({ hunks }) =>
          hunks.flatMap((hunk) => hunk.changes),
        );
        const without = (type: string) =>
          changes.filter((line) => line.type !== type).map((line) => line.content);
        expect([without('insert'), without('delete')]).toEqual([linesOf(was), linesOf(is)]);
      }
    },
  );
  await fc.assert(property, { seed: 13, numRuns: 60 });
});

test('a file that becomes a link says so, also in a patch stored alone', async () => {
  const { diff } = await newStore();
  const found = await diff(
    { a: plain('one\n'), 'b c': plain('two\n'), d: plain('gone\n') },
    { a: { mode: '120000', content: 'b c' }, 'b c': plain('2\n'), e: { mode: '100755', content: '' } },
  );
  expect(found.files.map(remarksOn)).toEqual([['file → link'], [], ['deleted file'], ['new executable']]);
  expect(found.files).toMatchObject(diffOf(found.patch).files);
});

test('files too large to give hide no other, and written files get room before generated ones', async () => {
  const { diff } = await newStore();
  const lines = (bytes: number) => plain(`${'x'.repeat(99)}\n`.repeat(bytes / 100));
  const found = await diff(
    {},
    {
      'a.csv': lines(20_000_000),
      'b.txt': lines(600_000),
      'package-lock.json': lines(500_000),
      'z.js': plain('fix\n'),
    },
  );
  expect(found.truncated).toBe(true);
  expect(describeDiff(found).split('diff --git ')).toEqual([
    '# Too large to print: a.csv (+200000 -0, new file, huge)\n' +
      '# Folded: b.txt (+6000 -0, new file, huge)\n' +
      '# Too large to print: package-lock.json (+5000 -0, new file, generated)\n',
    expect.stringMatching(/^a\/z\.js .*\+fix\n$/s),
  ]);
  expect(describeDiff(found, { unfold: true })).toContain('diff --git a/b.txt');
});

test('lockfiles, minified files and what the base marks as generated are folded, but not what the work marks', async () => {
  const { team, base, checkout } = await startTeam({
    '.gitattributes': 'api/** linguist-generated\nours.lock -linguist-generated\n',
  });
  await sh(checkout, 'mkdir api; for f in api/x.ts yarn.lock ours.lock sly.js; do echo x > $f; done');
  await sh(checkout, 'seq -s, 900 > app.js; echo "sly.js linguist-generated" >> .gitattributes');
  for (const diff of [await checkout.diffSince(base), await team.diff(base, await checkout.save('Work'))]) {
    expect(diff.files.filter((file) => file.folded).map(nameOf)).toEqual(['api/x.ts', 'app.js', 'yarn.lock']);
    expect([diff.truncated, diff.patch.includes('b/yarn.lock')]).toEqual([false, true]);
  }
});
