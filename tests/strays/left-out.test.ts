import { expect, test } from 'vitest';
import { tempDir } from '../support/folder';
import { git, writeFiles } from '../support/repository';
import { startTeam, tempRepository } from '../workspace/support';
import { unpack } from './support';

const IGNORES = { '.gitignore': 'out/\ndist/\nnode_modules/\ntarget/\ngenerated/\n.env\n' };

async function project(options: Parameters<typeof startTeam>[1] = {}) {
  const { team, checkout, work } = await startTeam(IGNORES, options);
  async function after(command: string, written?: string[]) {
    await work(command);
    const { leftOut, files } = await checkout.keepLeftOut(written);
    const parts = leftOut.commit ? [{ folder: 'kept', commit: leftOut.commit }] : [];
    const contents = parts.length > 0 ? await unpack((await team.strays.archive(parts, 1e6))!) : {};
    return { ...leftOut, files, contents };
  }
  return { after, checkout };
}

test('the agent’s files are told from set-up’s, copied ones and caches', async () => {
  const repository = tempRepository(IGNORES);
  writeFiles(repository, { '.env': 'A=1\n' });
  const setup =
    'mkdir -p generated node_modules/a; echo 1 | tee generated/{one,two}.txt node_modules/a/index.js';
  const { after, checkout } = await project({
    repository,
    environment: { setup, repository, copy: ['.env'] },
  });
  await checkout.readFile('generated/one.txt');
  expect(await after('true')).toMatchObject({ commit: null, kept: [] });

  const made = await after(
    `mkdir -p out target/debug dist a/__pycache__ b/__pycache__; echo report > out/report.md; echo 22 > generated/two.txt
     touch -d 2001-01-01 out/report.md target/debug/app target/notes.md dist/app.js {a,b}/__pycache__/x.pyc`,
    ['target/notes.md'],
  );
  expect(made.kept).toEqual(['dist/app.js', 'generated/two.txt', 'out/report.md', 'target/notes.md']);
  expect(made.caches.filter((name) => name !== 'node_modules/')).toEqual(['__pycache__/', 'target/']);
  expect(made.files.map(({ path }) => path)).not.toContain('dist/app.js');
  expect((await after('rm out/report.md')).kept).toEqual([
    'dist/app.js',
    'generated/two.txt',
    'target/notes.md',
  ]);
});

test('links are kept as links, odd names survive, and no attribute drops a file', async () => {
  const elsewhere = tempDir();
  writeFiles(elsewhere, { 'private.txt': 'not the agent’s' });
  const { after } = await project();
  const { contents, kept } = await after(
    `mkdir out; cd out; ln -s ${elsewhere} folder; ln -s ${elsewhere}/private.txt file; mkfifo pipe
     echo odd > $'a "b"\\nü'; echo '* export-ignore' > .gitattributes; git init -q nested`,
  );
  expect(contents).toEqual({
    'kept/out/.gitattributes': '* export-ignore\n',
    'kept/out/a "b"\nü': 'odd\n',
    'kept/out/file': `-> ${elsewhere}/private.txt`,
    'kept/out/folder': `-> ${elsewhere}`,
  });
  expect(kept).toHaveLength(4);
  expect(Object.values((await after("echo latin > $'out/caf\\xe9'")).contents)).toContain('latin\n');
});

test('what is past the limit is named, and small files are kept all the same', async () => {
  const { after } = await project();
  const made = await after('mkdir out dist; echo small > out/a.md; truncate -s 51M out/film.mp4 dist/app');
  expect(made).toMatchObject({ kept: ['out/a.md'], unkept: ['out/film.mp4'], caches: ['dist/app'] });
});

test.each([null, 'true'])(
  'edits in a submodule are kept until they are undone (set-up: %s)',
  async (setup) => {
    const repository = tempRepository(IGNORES);
    const library = tempRepository({ 'lib.txt': 'library\n', 'other.txt': 'other\n' });
    git(repository, '-c', 'protocol.file.allow=always', 'submodule', 'add', library, 'vendor/lib');
    git(repository, 'commit', '-m', 'Add a library');
    const { after } = await project({ repository, environment: { setup } });

    const edited = await after('cd vendor/lib; echo mine >> lib.txt; git commit -qam Mine; touch other.txt');
    expect(edited.files).toEqual([{ path: 'vendor/lib/lib.txt', isInSubmodule: true }]);
    expect(edited.contents).toEqual({ 'kept/vendor/lib/lib.txt': 'library\nmine\n' });
    expect((await after('git -C vendor/lib reset -q --hard HEAD~')).kept).toEqual([]);
  },
);
