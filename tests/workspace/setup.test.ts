import { execFileSync, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, utimesSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { tempDir } from '../support/folder';
import { startServer } from '../support/http';
import { git, writeFiles } from '../support/repository';
import { bubblewrapThatRefuses, LAYERINGS, never, onlyLoopback, run, sh, startTeam } from './support';

const FILES = { 'package-lock.json': '1', 'src/a.txt': 'one\n', 'notes.txt': '' };
const INSTALL =
  'mkdir -p deps/real && echo $RANDOM$RANDOM > deps/real/id && ln -s real deps/link && echo cache > ~/cache';
const ID = 'cat deps/link/id';

async function withSetup(setup: string, home = tempDir()) {
  const started = await startTeam(FILES, { environment: { setup }, home });
  let hires = 0;
  /** A new agent, after the owner has committed these files. */
  async function hireAfter(files: Record<string, string>) {
    writeFiles(started.repository, files);
    git(started.repository, 'add', '--all');
    git(started.repository, 'commit', '-m', 'Change');
    return started.hire(`hire${hires++}`, await started.team.importBase(started.target));
  }
  return { ...started, hireAfter };
}

describe.each(LAYERINGS)('shared by %s', (mode, refused) => {
  function start(setup: string) {
    if (refused) bubblewrapThatRefuses(refused);
    return withSetup(setup, path.join(tempDir(), 'mes données, 1:2'));
  }

  test('set-up runs once, and no agent can alter what another gets', async () => {
    const { checkout, hire, check } = await start(INSTALL);
    const id = await sh(checkout, ID);
    expect(existsSync(path.join(checkout.path, 'deps'))).toBe(mode === 'copies');
    const early = await hire('early');
    await early.run('rm -r deps notes.txt ~/cache', { timeoutMs: 30_000, signal: never, throwaway: true });
    await sh(checkout, 'echo spoiled | tee deps/real/id ~/cache');
    await (await hire('editor')).writeFile('deps/link/id', 'spoiled');
    for (const other of [early, await hire('late')])
      expect(await sh(other, `${ID} ~/cache`)).toBe(`${id}\ncache`);
    expect((await check(ID)).output.trim()).toBe(id);
  });

  test('file tools see what set-up made just as commands do, and none of it is committed', async () => {
    const { checkout, team, base, work } = await start(`${INSTALL} && echo made > src/made.txt`);
    const id = await checkout.readFile('deps/link/id');
    await checkout.editFile('src/made.txt', { oldText: 'made', newText: 'edited' });
    expect(await sh(checkout, `${ID} src/made.txt`)).toBe(`${id}edited`);
    await sh(checkout, 'rm -r deps');
    await expect(checkout.readFile('deps/real/id')).rejects.toThrow('does not exist');
    await checkout.writeFile('deps/real/new', 'new');
    expect(await sh(checkout, 'find deps -type f; git status --short')).toBe('deps/real/new');
    const { files } = await team.diff(base, await work('mv src lib && rm lib/made.txt'));
    expect(files.map((file) => file.path)).toEqual(['lib/a.txt', 'src/a.txt']);
  });

  test("set-up's changes to the commit's own files reach every agent", async () => {
    const { hire, team, base } = await start('echo 2 > package-lock.json; rm notes.txt');
    const second = await hire('second');
    expect(await sh(second, 'cat package-lock.json; ls')).toBe('2\npackage-lock.json\nsrc');
    await sh(second, 'rm package-lock.json');
    expect((await team.diff(base, await second.save('Work'))).files).toHaveLength(2);
  });
});

test('a result serves later commits, until a lockfile changes', async () => {
  const { checkout, hireAfter } = await withSetup(INSTALL);
  const id = await sh(checkout, ID);
  expect(await sh(await hireAfter({ 'src/a.txt': 'two', 'new.txt': '' }), ID)).toBe(id);
  expect(await sh(await hireAfter({ 'package-lock.json': '2' }), ID)).not.toBe(id);
});

test('a set-up that also builds runs again when a source changes or appears', async () => {
  const { checkout, hireAfter, work, check } = await withSetup(`${INSTALL} && cat src/* > built`);
  expect(await sh(await hireAfter({ 'notes.txt': 'unread' }), ID)).toBe(await sh(checkout, ID));
  expect(await sh(await hireAfter({ 'src/b.txt': 'added\n' }), 'cat built')).toBe('one\nadded');
  expect((await check('cat built', await work('echo two > src/a.txt'))).output).toBe('two\n');
});

test("a result made from one agent's commit is not given to another's", async () => {
  const { hire, work } = await withSetup('if test -e notes.txt; then cat notes.txt > seen; fi');
  await hire('first', await work('rm notes.txt'));
  await sh(await hire('second', await work('echo back > notes.txt')), 'grep back seen');
});

test('old results are removed, but never one that a checkout lies over', async () => {
  const { home, checkout, team, hireAfter } = await withSetup(INSTALL);
  const id = await sh(checkout, ID);
  const results = () => readdirSync(path.join(home, 'setups'));
  for (let version = 0; version < 6; version++) {
    for (const name of results()) utimesSync(path.join(home, 'setups', name, 'note.json'), 1, 1);
    await hireAfter({ 'package-lock.json': `v${version}` });
    await team.removeCheckout(`hire${version}`);
  }
  expect(results().length).toBeLessThanOrEqual(5);
  expect(await sh(checkout, ID)).toBe(id);
});

test('a failed set-up is explained, and leaves no checkout', async () => {
  const { team, base } = await startTeam();
  const making = team.checkout('worker', { commit: base, environment: { setup: 'echo no luck; exit 4' } });
  await expect(making).rejects.toThrow(/status 4.*no luck/s);
  expect(await team.existingCheckout('worker')).toBeNull();
});

test("set-up cannot reach this machine's own services through the proxy", async () => {
  const { port, requests } = await startServer((_, response) => response.end());
  const setup = `for host in 127.0.0.1 localhost; do
    curl -s --noproxy '' -o /dev/null -w '%{http_code} ' http://$host:${port}
    curl -s --noproxy '' --proxytunnel -w '%{http_connect} ' http://$host:${port}
  done > answers; true`;
  const { checkout } = await startTeam(undefined, { environment: { setup } });
  expect(await checkout.readFile('answers')).toBe('403 403 403 403 ');
  expect(requests).toEqual([]);
});

test('npm ci installs a private package through the proxy, and its token is left nowhere', async () => {
  const token = 'made/up+token=0123456789';
  const source = tempDir();
  writeFiles(source, {
    'package/package.json': '{"name":"dep","version":"1.0.0"}',
    'package/index.js': 'console.log("from dep")',
  });
  execFileSync('tar', ['-czf', 'dep.tgz', 'package'], { cwd: source });
  const { url, port } = await startServer(({ headers }, response) =>
    headers.authorization === `Bearer ${token}`
      ? response.end(readFileSync(path.join(source, 'dep.tgz')))
      : response.writeHead(401).end(),
  );
  const integrity = `sha512-${createHash('sha512')
    .update(readFileSync(path.join(source, 'dep.tgz')))
    .digest('base64')}`;
  const dependencies = { dep: '1.0.0' };
  const packages = {
    '': { dependencies },
    'node_modules/dep': { version: '1.0.0', resolved: `${url}/dep.tgz`, integrity },
  };
  const files = {
    'package.json': JSON.stringify({ dependencies }),
    'package-lock.json': JSON.stringify({ lockfileVersion: 3, packages }),
  };
  const environment = {
    setup: `echo "//127.0.0.1:${port}/:_authToken=$TOKEN" > ~/.npmrc && printf "me:$TOKEN" | base64 > basic && npm ci --no-audit`,
    variables: { NO_PROXY: '', no_proxy: '', npm_config_registry: url },
    credentials: { TOKEN: token },
  };
  const { checkout, home, team, base, check, work } = await startTeam(files, {
    environment,
    isReachable: onlyLoopback,
  });

  expect(await sh(checkout, 'node -e "require(\'dep\')"')).toBe('from dep');
  expect((await run(checkout, 'env; cat ~/.npmrc; base64 -d basic')).output).not.toContain('token=0123');
  expect(spawnSync('grep', ['-rlF', token, home], { encoding: 'utf8' }).stdout).toBe('');
  const renamed = await work(`sed -i 's/^{/{"name":"renamed",/' package.json`);
  expect(await check('node -r dep', renamed)).toMatchObject({ result: 'pass', output: 'from dep\n' });
  const failing = {
    ...environment,
    setup: 'echo $TOKEN | head -c 9; sleep 0.1; echo $TOKEN | tail -c +10; false',
  };
  await expect(team.checkout('other', { commit: base, environment: failing })).rejects.toThrow(
    /printed:\n\*{24}\n$/,
  );
});

describe.each([
  ['in the sandbox', null],
  ['with no sandbox', '*'],
])('an agent’s commit, %s,', (_, refused) => {
  const TOKEN = 'made-up-token-0123456789';
  function start(install: string, more = {}) {
    if (refused) bubblewrapThatRefuses(refused);
    const environment = { setup: 'sh install.sh', credentials: { TOKEN }, ...more };
    return startTeam({ 'install.sh': install }, { environment, isReachable: onlyLoopback });
  }

  test('is set up with no credentials, and with only the hosts that the owner’s commit used', async () => {
    const { port, requests } = await startServer((_, response) => response.end());
    const get = (host: string, page: string) =>
      `curl -s --noproxy '' "http://${host}:${port}/${page}?$TOKEN"`;
    const { check, work, hire } = await start(
      `test -e private || { ${get('127.0.0.1', 'owner')}; touch private; }`,
    );
    const commit = await work(
      `cat >> install.sh <<'END'\n\n${get('127.0.0.1', 'agent')}\n${get('localhost', 'new')}\nEND`,
    );
    expect((await check('test -e private', commit)).result).toBe('pass');
    await hire('colleague', commit);
    expect([...new Set(requests)]).toEqual([`/owner?${TOKEN}`, '/agent']);
  });

  test('fails when it breaks set-up, and can still be checked out and mended', async () => {
    const { check, work, hire } = await start('touch installed');
    const commit = await work('echo "echo bad lockfile; exit 1" > install.sh');
    expect(await check('true', commit)).toMatchObject({
      result: 'fail',
      output: expect.stringMatching(/works without this change.*bad lockfile/s),
    });
    expect(await sh(await hire('mender', commit), 'ls')).toBe('install.sh\ninstalled');
  });

  test('is still set up from the owner’s files when some are held out', async () => {
    const { team, base, work, hire } = await start('test -n "$TOKEN" && touch private; test -e private');
    for (const [index, commit] of [base, await work('touch work.txt hidden.txt')].entries())
      await sh(await hire(`entrant${index}`, await team.withhold(commit, ['hidden.txt'])), 'test -e private');
  });

  test('is not blamed for a set-up that fails without its changes too', async () => {
    const { check, work } = await start('test -n "$TOKEN"');
    expect(await check('true', await work('echo >> install.sh'))).toMatchObject({
      result: 'broken',
      output: expect.stringContaining('has no credentials'),
    });
  });
});
