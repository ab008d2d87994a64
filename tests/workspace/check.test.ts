import { expect, test } from 'vitest';
import { compareTests } from '@/lib/workspace/referee/compare-tests';
import type { Environment } from '@/lib/workspace/types';
import { never, startTeam } from './support';

const suite = (...tests: string[]) =>
  `const { test } = require('node:test'); const assert = require('node:assert'); const add = require('../add.js');\n${tests.join('\n')}`;

const PROJECT = {
  'package.json': JSON.stringify({ scripts: { test: 'node --test --test-reporter=tap' } }),
  'add.js': 'module.exports = (a, b) => a - b;',
  'test/add.test.js': suite(
    "test('adds', () => assert.equal(add(1, 2), 3));",
    "test('keeps zero', () => assert.equal(add(0, 0), 0));",
  ),
};

test('a fix turns the referee from fail to pass, test by test', async () => {
  const { check, work } = await startTeam(PROJECT);
  const before = await check('npm test');
  const after = await check('npm test', await work("sed -i 's/a - b/a + b/' add.js"));
  expect([before.result, after.result, after.restored]).toEqual(['fail', 'pass', []]);
  expect(compareTests(before.tests!, after.tests!)).toMatchObject({
    newlyPassing: ['adds'],
    newlyFailing: [],
    deleted: [],
  });
});

test.each([
  ['emptying the test', ': > test/add.test.js', ['test/add.test.js']],
  ['deleting the tests', 'rm -r test', ['test/add.test.js']],
  ['changing the script', 'npm pkg set scripts.test=true', ['package.json']],
  ['changing the shell', 'echo script-shell=/bin/true > .npmrc', ['.npmrc']],
  ['linking the tests away', 'rm -r test; ln -s /tmp test', ['test', 'test/add.test.js']],
])('%s does not pass', async (_, weakening, restored) => {
  const { check, work } = await startTeam(PROJECT);
  expect(await check('npm test', await work(weakening))).toMatchObject({ result: 'fail', restored });
});

test.each([
  ['sh run.sh', ['run.sh', 'verify.js']],
  ['node verify.js', ['verify.js']],
  ['node main.js | diff - expected.txt', ['expected.txt']],
  ['grep -q fixed main.js', []],
  ['node --check main.js', []],
])("`%s` keeps the referee's files, and leaves the file to be fixed", async (command, restored) => {
  const files = { 'run.sh': 'node verify.js', 'verify.js': '', 'main.js': '', 'expected.txt': '' };
  const { check, work } = await startTeam(files);
  const commit = await work("for file in *; do echo '// fixed' > $file; done");
  expect((await check(command, commit)).restored).toEqual(restored);
});

test('the digest changes with the protected files, and with no others', async () => {
  const { team, base, work } = await startTeam(PROJECT);
  const digest = (commit: string) => team.refereeDigest({ command: 'npm test', protect: ['*.csv'] }, commit);
  expect(await digest(await work('echo >> add.js; npm pkg set version=2.0.0'))).toBe(await digest(base));
  expect(await digest(await work('touch cases.csv'))).not.toBe(await digest(base));
});

test('a baseline is run once for a commit, referee and environment, and work is always checked anew', async () => {
  const { team, base, check, work } = await startTeam();
  const referee = { command: 'echo $RANDOM$RANDOM', protect: [] };
  const job = { referee, base, commit: base, environment: { setup: null }, signal: never };
  const [first, second] = await Promise.all([team.check(job), team.check(job)]);
  expect(second).toEqual(first);
  expect((await team.check({ ...job, environment: { setup: 'true' } })).output).not.toBe(first.output);
  expect((await team.check({ ...job, fresh: true })).output).not.toBe(first.output);
  const commit = await work('touch b.txt');
  expect((await check(referee, commit)).output).not.toBe((await check(referee, commit)).output);
});

test('a referee that cannot run is broken before the work, unless it awaits a file that the work makes', async () => {
  const { check, work } = await startTeam({
    'package.json': '{"scripts":{"test":"no-such-runner"}}',
    Makefile: 'test:\n\tno-such-runner',
  });
  for (const command of ['no-such-runner', 'npm test', 'make test']) {
    expect(await check(command)).toMatchObject({
      result: 'broken',
      missing: [expect.stringContaining('program no-such-runner')],
    });
  }
  expect((await check('./solution.sh')).result).toBe('fail');
  expect((await check('no-such-runner', await work('touch b.txt'))).result).toBe('fail');
  await expect(check(' ')).rejects.toThrow('no command');
});

test('each package runs in its folder, under its own time-out, with its own files restored', async () => {
  const report = `echo '<testsuite><testcase name="works"/></testsuite>' > report.xml`;
  const { check, work } = await startTeam({ 'my api/verify.sh': report, 'web/verify.sh': 'sleep 600' });
  const packages = [
    { path: 'my api', command: 'sh verify.sh' },
    { path: 'web', command: 'sh verify.sh', timeoutMinutes: 0.01 },
  ];
  expect(await check({ command: '', protect: [], packages }, await work(': > web/verify.sh'))).toMatchObject({
    result: 'fail',
    restored: ['web/verify.sh'],
    output: '[my api: pass]\n\n[web: fail]\n\n[Stopped after 0.01 minutes.]',
    tests: [{ name: 'my api › works', status: 'pass' }],
  });
});

test('a report that was committed is not taken for a result', async () => {
  const { check } = await startTeam({ 'junit.xml': '<testsuite><testcase name="old"/></testsuite>' });
  expect((await check('true')).tests).toBeUndefined();
});

test('a stopped check throws, and gives no verdict', async () => {
  const { team, base } = await startTeam();
  const job = {
    referee: { command: 'sleep 600', protect: [] },
    base,
    commit: base,
    environment: { setup: null },
  };
  await expect(team.check({ ...job, signal: AbortSignal.timeout(300) })).rejects.toThrow(/abort/);
});

test('checking a project names what is missing', async () => {
  const { workspace, target } = await startTeam(PROJECT);
  const checked = (environment: Environment, command = 'npm test') =>
    workspace.checkProject({
      repository: target,
      environment,
      referee: { command, protect: [] },
    });
  const lacks = (text: string) => ({ missing: [expect.stringContaining(text)] });

  expect(await checked({ setup: null })).toMatchObject({
    ready: true,
    missing: [],
    check: { result: 'fail' },
  });
  expect(await checked({ setup: 'no-such-installer' })).toMatchObject({
    ready: false,
    ...lacks('no-such-installer'),
  });
  expect(await checked({ setup: 'false' })).toMatchObject({ ready: false, ...lacks('Read its output') });
  expect(await checked({ setup: null, toolchains: [`${target.path}/absent`] })).toMatchObject(
    lacks('does not exist'),
  );
  expect(await checked({ setup: null }, 'npm run lint')).toMatchObject({
    ready: false,
    ...lacks('no script "lint"'),
  });
  expect(await checked({ setup: null }, 'node -r left-out')).toMatchObject(lacks('package left-out'));
});
