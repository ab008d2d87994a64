import { execFileSync, spawnSync } from 'node:child_process';
import { chmodSync, readdirSync, rmSync, symlinkSync, truncateSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { findCopies, uncopiedAmong } from '@/lib/workspace/copies';
import { tempDir } from '../support/folder';
import { git, writeFiles } from '../support/repository';
import { bubblewrapThatRefuses, LAYERINGS, sh, startTeam, tempRepository } from './support';

const SECRET = 'KEY=made-up-secret\n';

function withIgnored() {
  const repository = tempRepository({
    '.gitignore': '.env\n*.local\nfixtures/*\n',
    'fixtures/.keep': '',
    'config/app.json': '',
    'src/a.txt': 'one\n',
  });
  writeFiles(repository, {
    '.env': SECRET,
    'config/app.local': 'local\n',
    'fixtures/deep/an [odd] name': 'echo fixture\n',
    'loose.txt': '',
  });
  chmodSync(path.join(repository, 'fixtures/deep/an [odd] name'), 0o755);
  return repository;
}

async function start(setup: string | null = null) {
  const repository = withIgnored();
  const environment = { setup, repository, copy: ['.env', 'config/app.local', 'fixtures/'] };
  const started = await startTeam({}, { repository, environment });
  const everythingStored = () =>
    execFileSync('git', ['cat-file', '--batch-all-objects', '--batch'], {
      cwd: path.join(started.home, 'teams/team/store.git'),
    }).toString();
  return { ...started, environment, everythingStored };
}

describe.each([...LAYERINGS, ['no sandbox', '*']])('with %s', (_, refused) => {
  test('set-up, agents and checks have the files as the owner has them now', async () => {
    if (refused) bubblewrapThatRefuses(refused);
    const { checkout, repository, check, hire } = await start(
      'cat .env > seen; echo more >> config/app.local',
    );
    const look = 'cat .env seen config/app.local; fixtures/deep/an*; git status --short';
    expect(await sh(checkout, look)).toBe(`${SECRET}${SECRET}local\nmore\nfixture`);
    expect((await check(look)).output).toBe(`${SECRET}${SECRET}local\nmore\nfixture\n`);

    writeFiles(repository, { '.env': 'new\n' });
    expect((await check(look)).output).toBe('new\nnew\nlocal\nmore\nfixture\n');
    expect(await (await hire('lead')).readFile('.env')).toBe('new\n');
  });
});

test('a shared set-up result keeps no copied file, and serves on when one that it never read changes', async () => {
  const { checkout, repository, hire, home } = await start('echo $RANDOM$RANDOM > id');
  const id = await sh(checkout, 'cat id');
  writeFiles(repository, { '.env': 'new\n' });
  expect(await sh(await hire('second'), 'cat .env id')).toBe(`new\n${id}`);
  expect(spawnSync('grep', ['-r', 'made-up-secret', path.join(home, 'setups')]).status).toBe(1);
});

test.each([
  ['empties .gitignore', ': > .gitignore; : > .git/info/exclude'],
  ['adds it by force', 'git add -f .env fixtures'],
  ['commits it', 'git add -f .env; git commit -qm Oops'],
  [
    'commits it and takes it out again',
    'git add -f .env; git commit -qm Oops; git rm -q --cached .env; git commit -qm Undo',
  ],
  [
    'is merging a branch that has it',
    'git switch -qc side; git add -f .env; git commit -qm Oops; git switch -q work; git commit -qm Own --allow-empty; git merge -q --no-commit side',
  ],
])('no copied file is saved when the agent %s', async (_, command) => {
  const { checkout, team, base, work, everythingStored } = await start();
  await sh(checkout, `${command}; echo two > src/a.txt`);
  expect((await checkout.diffSince(base)).patch).not.toContain('made-up-secret');
  const commit = await work('true');
  expect(await team.trees.read(commit, 'src/a.txt')).toBe('two\n');
  expect(everythingStored()).not.toMatch(/made-up-secret|echo fixture/);
  expect(await sh(checkout, 'cat .env')).toBe(SECRET.trim());
});

test('commits that hold no copied file are saved as they are', async () => {
  const { checkout } = await start();
  const own = await sh(checkout, 'echo two > src/a.txt; git commit -qam Mine; git rev-parse HEAD');
  expect(await checkout.save('Work')).toBe(own);
});

test('a file that is taken off the list leaves the checkout, and is still not saved', async () => {
  const { checkout, team, base, environment, everythingStored } = await start();
  await sh(checkout, 'git add -f .env; git commit -qm Oops');
  const lead = await team.checkout('lead', { commit: base, environment: { ...environment, copy: [] } });
  await sh(lead, 'test ! -e .env');
  await lead.save('Work');
  expect(everythingStored()).not.toContain('made-up-secret');
});

test('a file that the owner stops tracking is copied into a checkout once that has caught up', async () => {
  const repository = tempRepository({ '.gitignore': '.env', '.env': SECRET });
  const { team, target, base } = await startTeam({}, { repository });
  git(repository, 'rm', '--cached', '.env');
  git(repository, 'commit', '--message', 'Stop tracking it');
  const open = () =>
    team.checkout('lead', { commit: base, environment: { setup: null, repository, copy: ['.env'] } });
  await (await open()).bringIn(await team.importBase(target));
  expect(await (await open()).readFile('.env')).toBe(SECRET);
});

test('a link in the commit or the checkout redirects no write', async () => {
  const outside = tempDir();
  const { work, check, hire, repository } = await start();
  const commit = await work(`rm -r config fixtures; ln -s ${outside} config; ln -s src fixtures`);
  expect((await check('ls src; cat .env', commit)).output).toBe(`a.txt\n${SECRET}`);

  await sh(await hire('second'), `rm -r config .env; ln -s ${outside} config; ln -s ${outside}/env .env`);
  writeFiles(repository, { '.env': 'new\n', 'config/app.local': 'new\n' });
  expect(await sh(await hire('second'), 'cat .env')).toBe('new');
  expect(readdirSync(outside)).toEqual([]);
});

test('what cannot be copied is refused with its cause', async () => {
  const [repository, outside] = [withIgnored(), tempDir()];
  const at = (name: string) => path.join(repository, name);
  writeFiles(outside, { 'key.local': '' });
  writeFiles(repository, { 'big.local': '' });
  truncateSync(at('big.local'), 50_000_001);
  writeFiles(repository, Object.fromEntries(Array.from({ length: 2001 }, (_, n) => [`many.local/${n}`, ''])));
  symlinkSync(path.join(outside, 'key.local'), at('out.local'));
  symlinkSync(outside, at('fixtures/out'));
  symlinkSync('.git/config', at('git.local'));
  symlinkSync('.env', at('in.local'));
  const causes = {
    'none.local': 'does not exist',
    'src/a.txt': 'is tracked',
    'loose.txt': 'not a file that git ignores',
    '.git/config': 'not a file that git ignores',
    '../key.local': 'outside the repository',
    'out.local': 'link to no file of the repository',
    'git.local': 'link to no file of the repository',
    fixtures: 'link to no file of the repository',
    'fixtures/out/key.local': 'behind a link',
    'big.local': '50 MB at most',
    'many.local': '2000 files at most',
  };
  for (const [name, cause] of Object.entries(causes))
    await expect(findCopies({ repository, copy: [name] })).rejects.toThrow(cause);
  expect(await findCopies({ repository, copy: ['in.local'] })).toMatchObject([{ source: at('.env') }]);
});

test('a file that has gone breaks the check, and is no fault of the work', async () => {
  const { repository, check, work } = await start();
  const commit = await work('echo two > src/a.txt');
  rmSync(path.join(repository, '.env'));
  expect(await check('true', commit)).toMatchObject({
    result: 'broken',
    output: expect.stringContaining('.env does not exist'),
  });
});

test('of the paths that a check mentions, only ignored ones that exist and are not copied are offered', async () => {
  const environment = { repository: withIgnored(), folder: 'config', copy: ['../fixtures'] };
  const names = [
    './app.local',
    'app.local',
    '../.env',
    '.env',
    'app.json',
    '../loose.txt',
    '../fixtures/deep',
  ];
  expect(await uncopiedAmong(environment, [...names, '../../x', '/etc', 'a\0', ''])).toEqual([
    'app.local',
    '../.env',
  ]);
});
