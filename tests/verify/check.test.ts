import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { checkProject } from '@/lib/verify/check-project';
import { asReferee } from '@/lib/verify/referee';
import { verdictOf } from '@/lib/verify/verdict';
import { verifierFor } from '@/lib/verify/verifier';
import type { Environment } from '@/lib/workspace/types';
import { never, onlyLoopback, startTeam } from '../workspace/support';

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

test.each([
  ['sh run.sh', ['run.sh', 'verify.js']],
  ['node verify.js', ['verify.js']],
  ['node main.js | diff - expected.txt', ['expected.txt']],
  ['grep -q fixed main.js', []],
  ['node --check main.js', []],
])("`%s` counts the referee's files as checks, and not the file to be fixed", async (command, restored) => {
  const files = { 'run.sh': 'node verify.js', 'verify.js': '', 'main.js': '', 'expected.txt': '' };
  const { check, work } = await startTeam(files);
  const commit = await work("for file in *; do echo '// fixed' > $file; done");
  expect((await check(command, commit)).restored).toEqual(restored);
});

test('the digest changes with the protected files, and with no others', async () => {
  const { verifier, base, work } = await startTeam(PROJECT);
  const digest = (commit: string) => verifier.digest({ command: 'npm test', protect: ['*.csv'] }, commit);
  expect(await digest(await work('echo >> add.js; npm pkg set version=2.0.0'))).toBe(await digest(base));
  expect(await digest(await work('touch cases.csv'))).not.toBe(await digest(base));
});

test('a baseline is run once for a commit, referee and environment, and work is always checked anew', async () => {
  const { team, base, check, work } = await startTeam();
  const referee = asReferee('echo $RANDOM$RANDOM');
  const [first, second] = await Promise.all([check(referee), check(referee)]);
  expect(second).toEqual(first);
  const elsewhere = await verifierFor(team, { setup: 'true' }, never).baseline(referee, base);
  expect(elsewhere.output).not.toBe(first.output);
  const commit = await work('touch b.txt');
  expect((await check(referee, commit)).output).not.toBe((await check(referee, commit)).output);
});

/** Each run takes its result from the next line of `results`, through a server that the sandbox may reach. */
async function flakyTeam(...results: string[]) {
  const server = createServer((_, response) => response.end(results.shift()));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  const { port } = server.address() as AddressInfo;
  const environment = { setup: null, allowedHosts: ['localhost'] };
  const { check, work } = await startTeam(undefined, { environment, isReachable: onlyLoopback });
  const referee = `tap=$(curl -s --noproxy '' http://localhost:${port}); printf "TAP version 13\\n$tap\\n1..2\\n"; [[ $tap != *not* ]]`;
  const before = await check(referee);
  const verdict = verdictOf({ before, after: await check(referee, await work('touch b.txt')) });
  return { ...verdict, unused: results.length };
}

const tap = (...passes: boolean[]) =>
  passes.map((ok, at) => `${ok ? '' : 'not '}ok ${at + 1} - test${at + 1}`).join('\n');
const [GREEN, FIRST_RED, SECOND_RED, RED] = [
  tap(true, true),
  tap(false, true),
  tap(true, false),
  tap(false, false),
];

test.each([
  [
    'one flaky failure before the work proves no success',
    [FIRST_RED, GREEN, GREEN],
    'unproven',
    'only by chance',
  ],
  ['nor do two different ones', [FIRST_RED, SECOND_RED, GREEN], 'unproven', 'only by chance'],
  ['a failure that repeats does', [RED, FIRST_RED, GREEN], 'pass', 'test1'],
  [
    'a newly failing test that passes its rerun is not held against the work',
    [FIRST_RED, FIRST_RED, SECOND_RED, GREEN],
    'pass',
    'test1',
  ],
  [
    'two failures by chance are no pass either',
    [FIRST_RED, FIRST_RED, SECOND_RED, FIRST_RED],
    'unproven',
    'failed twice',
  ],
  ['one that fails again is', [FIRST_RED, FIRST_RED, SECOND_RED, SECOND_RED], 'fail', 'test2'],
  [
    'a test that passes only its rerun was not mended',
    [FIRST_RED, FIRST_RED, RED, GREEN],
    'unproven',
    'some of the time',
  ],
  [
    'a failure that was there before is not run again',
    [FIRST_RED, FIRST_RED, FIRST_RED],
    'fail',
    'still fails',
  ],
])('%s', async (_, results, result, reason) => {
  expect(await flakyTeam(...results)).toEqual({ result, reason: expect.stringContaining(reason), unused: 0 });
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
  const after = await check({ command: '', protect: [], packages }, await work(': > web/verify.sh'));
  expect(after).toMatchObject({ result: 'pass', restored: ['web/verify.sh'] });
  expect(after.withBaseChecks).toMatchObject({
    result: 'fail',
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
  const verifier = verifierFor(team, { setup: null }, AbortSignal.timeout(300));
  await expect(verifier.baseline(asReferee('sleep 600'), base)).rejects.toThrow(/abort/);
});

test('checking a project names what is missing', async () => {
  const { workspace, target } = await startTeam(PROJECT);
  const checked = (environment: Environment, command = 'npm test') =>
    checkProject(workspace, {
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
