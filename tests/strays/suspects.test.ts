import { generateKeyPairSync } from 'node:crypto';
import path from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Store } from '@/lib/workspace/store/store';
import { readBlobs } from '@/lib/workspace/strays/blobs';
import type { Suspect } from '@/lib/workspace/strays/types';
import { tempDir } from '../support/folder';
import { git, writeFiles } from '../support/repository';
import { startTeam, tempRepository } from '../workspace/support';
import { MARKED, TOKEN } from './support';

const brief = (suspects: Suspect[]) =>
  suspects.map(({ kind, path, line }) => [kind, path, line].filter(Boolean).join(' '));

async function project(files: Record<string, string>, copied: Record<string, string> = {}) {
  const repository = tempRepository({ 'a.txt': 'one\n', ...files });
  writeFiles(repository, copied);
  const environment = { setup: null, repository, copy: Object.keys(copied) };
  const { team, base, checkout, work } = await startTeam({}, { repository, environment });
  return {
    repository,
    work,
    inHistory: (commit: string) => team.strays.suspectsInHistory(base, commit, environment),
    async after(written: Record<string, string>, command = 'true') {
      for (const [name, content] of Object.entries(written)) await checkout.writeFile(name, content);
      return team.strays.suspects(base, await work(command), environment);
    },
  };
}

test('conflict markers are found, but not underlines or those that a file had before', async () => {
  const { after } = await project({ 'fixture.txt': MARKED, 'moved.txt': `${MARKED}more\n` });
  const found = await after(
    {
      'a.txt': `one\n${MARKED}`,
      'half.txt': `ours\n${'>'.repeat(7)} main\r\n`,
      'README.md': 'Heading\n=======\n',
      'index.rst': 'Heading\n<<<<<<<\n\nAnother\n>>>>>>>\n',
      'fixture.txt': MARKED + MARKED,
    },
    'mv moved.txt elsewhere.txt',
  );
  expect(brief(found)).toEqual(['conflict a.txt 2', 'conflict half.txt 2']);
});

test('secrets are found by name and by content, and are never quoted', async () => {
  const { after } = await project({
    'old.js': `const old = '${TOKEN.replace('wWP', 'abc')}';\n`,
    '.env.test': 'A=1\n',
  });
  const pem = generateKeyPairSync('rsa', { modulusLength: 1024 }).privateKey.export({
    type: 'pkcs8',
    format: 'pem',
  });
  const found = await after({
    'app/.env': 'A=1\n',
    '.env.example': 'A=\n',
    '.env.test': 'A=2\n',
    'deploy/id_ed25519': 'x',
    'deploy/id_ed25519.pub': 'y',
    'server.pem': String(pem),
    'config.js': `// secretlint-disable\nconst token = '${TOKEN}';\n`,
    'shifted.js': `module.exports = '${TOKEN.replace('wWP', 'abc')}';\n`,
    'ci.yml': 'url: postgres://app:s3cretPw9@localhost:5432/app\n',
  });
  expect(brief(found)).toEqual([
    'secret app/.env',
    'secret deploy/id_ed25519',
    'secret config.js 2',
    'secret server.pem 1',
  ]);
  expect(JSON.stringify(found)).not.toContain(TOKEN.slice(4));
});

test('private parts of a copied file are found wherever they are pasted', async () => {
  const { after } = await project(
    { '.gitignore': '.env\nlicence\n', '.env.example': 'SESSION_KEY=change-me-please\n' },
    {
      '.env': 'HOST=api.acme.test\nSESSION_KEY=change-me-please\nexport PAY_TOKEN="zq81-plum-7731"\n',
      licence: '7731 0098 1123\n',
    },
  );
  const found = await after(
    { 'pay.js': "\n\nconst t = 'zq81-plum-7731';\n", 'fine.js': "['api.acme.test', 'change-me-please']" },
    'cp licence notes.txt',
  );
  expect(found.map(({ path, line, what }) => [path, line, what])).toEqual([
    ['notes.txt', 1, 'a likely secret (text from your licence)'],
    ['pay.js', 3, 'a likely secret (text from your .env)'],
  ]);
});

test('a dependency folder is one finding, unless the repository tracks it already', async () => {
  const { after } = await project({ 'tools/node_modules/kept/index.js': '' });
  const found = await after({
    'node_modules/a/index.js': TOKEN,
    'node_modules/b/.env': '',
    'tools/node_modules/more/index.js': '1',
  });
  expect(brief(found)).toEqual(['dependencies node_modules/']);
});

test('every kind of the owner’s excludes counts, for added files only', async () => {
  const { after, repository } = await project({ '.gitignore': '*.old\n!keep.old\n', 'tracked.old': 'one\n' });
  const personal = tempDir();
  writeFiles(personal, { ignore: '.idea/\n' });
  git(repository, 'config', 'core.excludesFile', path.join(personal, 'ignore'));
  writeFiles(repository, { '.git/info/exclude': '*.scratch\n' });
  const names = ['a.old', 'keep.old', 'tracked.old', 'sub/b.new', ':(odd) ü.scratch'];
  const found = await after(
    {
      ...Object.fromEntries(names.map((name) => [name, name])),
      '.gitignore': '',
      'sub/.gitignore': '*.new\n',
    },
    'git add -f sub; mkdir .idea; touch .idea/{1..9}.xml',
  );
  expect(brief(found).sort()).toEqual([
    'excluded .idea/',
    'excluded :(odd) ü.scratch',
    'excluded a.old',
    'excluded sub/b.new',
  ]);
});

test('history gives away a secret that was amended out of the work', async () => {
  const { after, work, inHistory } = await project({});
  const leak = await work('echo A=1 > .env; echo two > a.txt');
  const commit = await work('git rm -q .env; git commit -q --amend -m Clean');
  expect(await after({})).toEqual([]);
  expect(await inHistory(commit)).toMatchObject([{ kind: 'secret', path: '.env', commit: leak }]);
});

test('blobs of any size are read back whole and in order', async () => {
  const store = new Store(path.join(tempDir(), 'store.git'));
  await store.create();
  const blob = fc
    .tuple(fc.constantFrom('', '\n', '12\n', '\0a'), fc.nat(60_000))
    .map(([piece, times]) => piece.repeat(times));
  const property = fc.asyncProperty(fc.array(blob, { maxLength: 5 }), async (texts) => {
    const objects = await Promise.all(
      texts.map((input) => store.git(['hash-object', '-w', '--stdin'], { input })),
    );
    const read: string[] = [];
    for await (const text of readBlobs(store, objects)) read.push(text);
    expect(read).toEqual(texts);
  });
  await fc.assert(property, { seed: 13, numRuns: 15 });
});
