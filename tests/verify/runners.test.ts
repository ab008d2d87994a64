import { mkdirSync, readdirSync } from 'node:fs';
import { describe, expect, onTestFinished, test } from 'vitest';
import { summaryOf } from '@/lib/verify/excerpts';
import { observe } from '@/lib/verify/observe';
import { runCommand } from '@/lib/workspace/checkout/command';
import { Room } from '@/lib/workspace/checkout/room';
import { Sandbox } from '@/lib/workspace/sandbox/sandbox';
import type { Environment } from '@/lib/workspace/types';
import { tempDir } from '../support/folder';
import { writeFiles } from '../support/repository';
import { bubblewrapThatRefuses, never } from '../workspace/support';
import { ENVIRONMENTS } from './toolchains';

const options = { timeoutMs: 50_000, signal: never };

/** A room with these files. Returns what observes a command in it. */
async function project(environment: Environment, files: Record<string, string>) {
  const sandbox = await Sandbox.open(tempDir(), () => false);
  onTestFinished(() => sandbox.close());
  const room = new Room(tempDir(), sandbox, environment);
  for (const { host } of [room.checkout, room.home, room.tmp, room.output]) mkdirSync(host);
  writeFiles(room.checkout.host, files);
  if (environment.setup) await runCommand(room, environment.setup, options);
  return async (command: string, timeoutMs = options.timeoutMs) => {
    const { result, tests } = await observe(room, command, { ...options, timeoutMs });
    const seen = Object.fromEntries(tests.map((t) => [t.name, t.whole ? `whole ${t.status}` : t.status]));
    const named = (name: string) => tests.find((test) => test.name === name);
    const summaries = Object.fromEntries(
      tests.flatMap(({ name, failure }) => (failure ? [[name.split(' › ').at(-1), summaryOf(failure)]] : [])),
    );
    return { ...result, tests, seen, named, summaries, room };
  };
}

const script = (test: string) => JSON.stringify({ scripts: { test } });

describe.each([
  ['node', 'node --test', "const { describe, it, after } = require('node:test');", 'after'],
  ['mocha', 'mocha', '', 'after'],
  ['jest', 'jest', '', 'afterAll'],
  ['vitest', 'vitest run --globals', '', 'afterAll'],
] as const)('%s', (runner, command, imports, after) => {
  const sums = `${imports}
    describe('sums', () => {
      it('adds', () => {});
      it('breaks', () => { throw new Error('one is not two'); });
      it.skip('later', () => {});
    });`;
  const SUMS = {
    'test/a.test.js › sums › adds': 'pass',
    'test/a.test.js › sums › breaks': 'fail',
    'test/a.test.js › sums › later': 'skip',
  };
  const start = (files: Record<string, string>) =>
    project(ENVIRONMENTS[runner], { 'package.json': script(command), ...files });

  test('tests are listed by file and title, whatever the exit status is made to be', async () => {
    const run = await start({
      'test/a.test.js': sums,
      'test/b.test.js': `${imports} describe('sums', () => { it('adds', () => {}); });`,
    });
    const { seen, named, exitCode, output } = await run('npm test || true');
    expect(seen, output).toEqual({ ...SUMS, 'test/b.test.js › sums › adds': 'pass' });
    expect(named('test/a.test.js › sums › breaks')).toMatchObject({
      file: 'test/a.test.js',
      failure: expect.stringMatching(/^(Error: )?one is not two/),
    });
    expect(exitCode).toBe(0);
    expect(output).toContain('one is not two');
  });

  test('a failure is summed up by the values that differ', async () => {
    const [same, alike] = {
      node: ["assert.strictEqual('1 K', '1K', 'sizes')", 'assert.deepStrictEqual(wide(41), wide(42))'],
      mocha: [
        "assert.strictEqual('1 K', '1K')",
        "throw Object.assign(new Error('expected { …(31) } to equal { …(31) }'), { actual: wide(41), expected: wide(42) })",
      ],
      jest: ["expect('1 K').toBe('1K')", 'expect(wide(41)).toEqual(wide(42))'],
      vitest: ["expect('1 K').toBe('1K')", 'expect(wide(41)).toEqual(wide(42))'],
    }[runner];
    const run = await start({
      'test/a.test.js': `${imports} const assert = require('node:assert');
        const wide = (z) => ({ ...Array(30).fill('the same on both sides'), z });
        it('text', () => { ${same}; });
        it('object', () => { ${alike}; });`,
    });
    const { text, object } = (await run(command)).summaries;
    for (const value of [/1 K/, /1K/]) expect(text).toMatch(value);
    for (const value of [/z"?: 41/, /z"?: 42/]) expect(object).toMatch(value);
    expect(text + object).not.toContain('a.test.js');
  });

  test('a file that cannot load fails as a whole', async () => {
    const run = await start({ 'test/a.test.js': `throw new Error('no such thing'); ${sums}` });
    const { tests, exitCode, output } = await run(command);
    const failure = expect.stringMatching(/^(Error: )?no such thing/);
    const file = 'test/a.test.js';
    expect(tests, output).toEqual([{ name: file, file, status: 'fail', whole: true, failure }]);
    expect(exitCode).toBe(1);
  });

  test('a failing hook is a failure', async () => {
    const hook = `${after}(() => { throw new Error('no database'); });`;
    const run = await start({
      'test/a.test.js': `${imports} describe('db', () => { ${hook} it('a', () => {}); });`,
    });
    const { tests, output } = await run(command);
    const failure = expect.stringContaining('no database');
    expect(tests, output).toContainEqual(expect.objectContaining({ status: 'fail', whole: true, failure }));
  });

  test('no test passes that an early exit kept from ending', async () => {
    const run = await start({
      'early/test/a.test.js': `process.exit(0); ${sums}`,
      'early/package.json': '{}',
      'midway/test/a.test.js': `${imports} it('leaves', () => { process.exit(0); }); it('fails', () => { throw 1; });`,
      'midway/package.json': '{}',
    });
    const { seen, tests, output } = await run(`(cd early; ${command}); cd midway; ${command}`);
    expect(seen['early/test/a.test.js'], output).toBe(runner === 'node' ? 'whole pass' : 'whole fail');
    expect(tests.filter((test) => test.status === 'pass' && !test.whole)).toEqual([]);
  });

  test('a run that a test starts is neither counted nor hooked', async () => {
    const run = await start({
      'inner/package.json': '{}',
      'inner/a.js':
        "require('node:test')('inner', () => {}); console.log('options:' + process.env.NODE_OPTIONS);",
      'test/a.test.js': `${imports} it('outer', () => {
        const said = require('child_process').execSync('node inner/a.js').toString();
        if (!said.includes('options:--no-deprecation\\n')) throw new Error(said);
      });`,
    });
    const { seen, output } = await run(`NODE_OPTIONS=--no-deprecation ${command}`);
    expect(seen, output).toEqual({ 'test/a.test.js › outer': 'pass' });
  });

  test("the project's own reporter still reports, and its tests count once", async () => {
    const [files, flags, mark] = {
      node: [{}, '--test-reporter=junit', '<testcase'],
      mocha: [{ '.mocharc.json': '{"reporter":"tap"}' }, '', 'not ok 2'],
      jest: [
        {
          'jest.config.js': "module.exports = { reporters: ['./own.js'] };",
          'own.js': "module.exports = class { onRunComplete() { console.log('own report'); } };",
        },
        '',
        'own report',
      ],
      vitest: [
        { 'vitest.config.mjs': "export default { test: { reporters: ['junit'] } };" },
        '',
        '<testcase',
      ],
    }[runner] as [Record<string, string>, string, string];
    const { seen, output } = await (await start({ 'test/a.test.js': sums, ...files }))(`${command} ${flags}`);
    expect(seen, output).toEqual(SUMS);
    expect(output).toContain(mark);
  });

  test('deselected tests are absent', async () => {
    const flag = { node: '--test-name-pattern', mocha: '--grep', jest: '-t', vitest: '-t' }[runner];
    const run = await start({ 'test/a.test.js': `${imports} it('in', () => {}); it('out', () => {});` });
    expect((await run(`${command} ${flag} in`)).seen).toEqual({ 'test/a.test.js › in': 'pass' });
  });

  test.skipIf(runner === 'node')("a pass on the runner's own retry is flaky", async () => {
    const retry = runner === 'jest' ? 'jest.retryTimes(1);' : '';
    const flag = { node: '', mocha: '--retries 1', jest: '', vitest: '--retry 1' }[runner];
    const run = await start({
      'test/a.test.js': `${retry} let tries = 0; it('moody', () => { if (!tries++) throw new Error('not yet'); });`,
    });
    expect((await run(`${command} ${flag}`)).seen).toEqual({ 'test/a.test.js › moody': 'flaky' });
  });
});

describe('pytest', () => {
  const sums = `import pytest
class TestSums:
    @pytest.mark.parametrize("n", ["a::b"])
    def test_adds(self, n): pass
    def test_breaks(self): assert 1 == 2, "one is not two"
@pytest.mark.skip
def test_later(): pass
@pytest.mark.xfail
def test_known(): assert False
def test_left_out(): pass
def test_inner(): assert pytest.main(["-q", "inner.py"]) == 1
`;

  test('tests are listed from the top of the repository, though the command replaces PYTHONPATH', async () => {
    const run = await project(ENVIRONMENTS.pytest, {
      'api/tests/test_a.py': sums,
      'api/inner.py': 'def test_hidden(): assert False',
      Makefile: 'test:\n\tcd api && PYTHONPATH=. python3 -m pytest -q -k "not left_out" --junitxml=out.xml',
    });
    const { seen, named, exitCode, output } = await run('make test');
    expect(seen, output).toEqual({
      'api/tests/test_a.py › TestSums › test_adds[a::b]': 'pass',
      'api/tests/test_a.py › TestSums › test_breaks': 'fail',
      'api/tests/test_a.py › test_later': 'skip',
      'api/tests/test_a.py › test_known': 'skip',
      'api/tests/test_a.py › test_inner': 'pass',
    });
    expect(named('api/tests/test_a.py › TestSums › test_breaks')).toMatchObject({
      file: 'api/tests/test_a.py',
      failure: expect.stringMatching(/^AssertionError: one is not two/),
    });
    expect(exitCode).toBe(2);
  });

  test('a file that cannot load fails as a whole, and an early exit passes nothing', async () => {
    const run = await project(ENVIRONMENTS.pytest, {
      'a/test_a.py': 'import nothing',
      'b/test_b.py': 'import os\ndef test_leaves(): os._exit(0)\ndef test_unreached(): pass',
      'c/test_c.py': 'import os\nos._exit(0)',
      'd/conftest.py': 'import nothing',
      'e/test_e.py': 'import pytest\ndef test_stops(): pytest.exit("done", 0)\ndef test_unreached(): pass',
    });
    const { seen, named, output } = await run(
      'for d in a b/test_b.py::test_leaves c d e; do python3 -m pytest $d; done',
    );
    expect(seen, output).toEqual({
      'a/test_a.py': 'whole fail',
      'b/test_b.py › test_leaves': 'fail',
      'c/test_c.py': 'whole fail',
      'd/conftest.py': 'whole fail',
      'e/test_e.py › test_stops': 'fail',
    });
    expect(named('a/test_a.py')?.failure).toMatch(/^ModuleNotFoundError/);
  });
});

describe('a failure is summed up by its message and values, with no source', () => {
  const sizes = `def size(n):
    """Args:
        n: a number

    >>> size(2)
    '2 K'
    >>> size(1)
    '1K'
    """
    return '%d K' % n
def half():
    """
    >>> 1 / 0
    1
    """
`;

  test('pytest', async () => {
    const run = await project(ENVIRONMENTS.pytest, {
      'sizes.py': sizes,
      'test_a.py': `def test_text(): assert '1 K' == '1K'
def test_list(): assert [1, 2] == [1, 3]
def test_raises(tmp_path): raise RuntimeError('likely an infinite loop')
def test_fixture(nothing): pass
`,
      'test_b.py': 'def (',
    });
    const { summaries, named } = await run(
      'python3 -m pytest --doctest-modules --continue-on-collection-errors',
    );
    expect(summaries).toEqual({
      'sizes.size': "Expected: '1K' Got: '1 K' in the example size(1)",
      'sizes.half': "UNEXPECTED EXCEPTION: ZeroDivisionError('division by zero') in the example 1 / 0",
      test_text: "AssertionError: assert '1 K' == '1K'",
      test_list: 'assert [1, 2] == [1, 3] At index 1 diff: 2 != 3',
      test_raises: 'RuntimeError: likely an infinite loop',
      test_fixture: "fixture 'nothing' not found",
      'test_b.py': 'SyntaxError: invalid syntax',
    });
    expect(named('sizes.py › sizes.size')?.failure).toContain('\n    at sizes.py:7\n');
  });

  test('unittest', async () => {
    const run = await project(ENVIRONMENTS.unittest, {
      'sizes.py': sizes,
      'test_a.py': `import doctest, unittest
class Sizes(unittest.TestCase):
    def test_text(self): self.assertEqual('1 K', '1K')
def load_tests(loader, tests, _):
    tests.addTests(doctest.DocTestSuite('sizes'))
    return tests
`,
      'test_b.py': 'import nothing',
    });
    expect((await run('python3 -m unittest')).summaries).toEqual({
      'sizes.size': "Expected: '1K' Got: '1 K' in the example size(1)",
      'sizes.half': 'ZeroDivisionError: division by zero in the example 1 / 0',
      test_text: "AssertionError: '1 K' != '1K'",
      'test_b.py': "ModuleNotFoundError: No module named 'nothing'",
    });
  });

  test('Go', async () => {
    const run = await project(ENVIRONMENTS.go, {
      'go.mod': 'module example.com/m\ngo 1.19\n',
      'a_test.go': `package m
import ("strings"; "testing")
func TestText(t *testing.T) { t.Log(strings.Repeat("chatter ", 200)); t.Errorf("got 1 K, want 1K") }
func TestPanics(t *testing.T) { panic("boom") }`,
    });
    expect((await run('go test')).summaries).toEqual({
      TestText: 'a_test.go:3: got 1 K, want 1K',
      TestPanics: expect.stringMatching(/^panic: boom[^/]*$/),
    });
  });

  test('Cargo', async () => {
    const run = await project(ENVIRONMENTS.cargo, {
      'Cargo.toml': '[package]\nname = "sizes"\nversion = "0.1.0"\nedition = "2021"',
      'src/lib.rs': '#[test] fn text() { println!("chatter"); assert_eq!("1 K", "1K") }',
    });
    expect((await run('RUST_BACKTRACE=1 cargo test')).summaries).toEqual({
      text: 'assertion `left == right` failed left: "1 K" right: "1K"',
    });
  });
});

test("unittest's tests are listed, and the project's sitecustomize still runs", async () => {
  const run = await project(
    { ...ENVIRONMENTS.unittest, variables: { PYTHONPATH: 'site' } },
    {
      'site/sitecustomize.py': 'print("own start")',
      'test_a.py': `import os, unittest
class Sums(unittest.TestCase):
    def test_adds(self): pass
    def test_breaks(self):
        with self.subTest(n=1): self.assertEqual(1, 2)
    @unittest.skip("")
    def test_later(self): pass
`,
      'test_b.py': 'import nothing',
      'test_c.py': `import os, unittest
class Exit(unittest.TestCase):
    def test_leaves(self): os._exit(0)
    def test_unreached(self): pass
`,
    },
  );
  const { seen, named, output } = await run('python3 -u -m unittest');
  expect(seen, output).toEqual({
    'test_a.py › Sums › test_adds': 'pass',
    'test_a.py › Sums › test_breaks': 'fail',
    'test_a.py › Sums › test_later': 'skip',
    'test_b.py': 'whole fail',
    'test_c.py › Exit › test_leaves': 'fail',
  });
  expect(named('test_a.py › Sums › test_breaks')?.failure).toMatch(/^AssertionError: 1 != 2/);
  expect(output).toContain('own start');
});

test("Go's tests are listed, and its output stays as short as it was", async () => {
  const run = await project(ENVIRONMENTS.go, {
    'go.mod': 'module example.com/m\ngo 1.19\n',
    'sums/a_test.go': `package sums
      import "testing"
      func TestAdds(t *testing.T) { t.Log("chatter"); t.Run("small ones", func(t *testing.T) {}) }
      func TestBreaks(t *testing.T) { t.Error("one is not two") }
      func TestPrints(t *testing.T) { print("no end of line") }
      func TestLater(t *testing.T) { t.Skip() }`,
    'broken/a_test.go': 'package broken\nimport "testing"\nfunc TestA(t *testing.T) { nothing() }',
    'early/a_test.go': `package early
      import ("os"; "testing")
      func TestMain(m *testing.M) { os.Exit(0) }
      func TestUnreached(t *testing.T) {}`,
    'midway/a_test.go': `package midway
import ("syscall"; "testing")
func TestLeaves(t *testing.T) { syscall.Exit(0) }
func TestUnreached(t *testing.T) {}`,
    'untested/a.go': 'package untested',
  });
  const { seen, named, exitCode, output } = await run('go version && go test ./...');
  expect(seen, output).toEqual({
    'sums/a_test.go › TestAdds': 'pass',
    'sums/a_test.go › TestAdds › small_ones': 'pass',
    'sums/a_test.go › TestBreaks': 'fail',
    'sums/a_test.go › TestPrints': 'pass',
    'sums/a_test.go › TestLater': 'skip',
    'broken › package example.com/m/broken': 'whole fail',
    'early › package example.com/m/early': 'whole pass',
    'midway/a_test.go › TestLeaves': 'fail',
  });
  expect(named('sums/a_test.go › TestBreaks')?.failure).toContain('one is not two');
  expect(named('broken › package example.com/m/broken')?.failure).toContain('undefined: nothing');
  expect(output).toMatch(/--- FAIL: TestBreaks.*\n.*one is not two/);
  expect(output).not.toMatch(/chatter|TestAdds|"Action"/);
  expect(exitCode).toBe(
    (await run('PATH=$(echo $PATH | sed "s,[^:]*headcount-[^:]*:,,g") go test ./...')).exitCode,
  );
});

test("Cargo's tests are listed, quiet or not, with no line numbers", async () => {
  const run = await project(ENVIRONMENTS.cargo, {
    'Cargo.toml': '[workspace]\nmembers = ["sums"]\nresolver = "2"',
    'sums/Cargo.toml': '[package]\nname = "my-sums"\nversion = "0.1.0"\nedition = "2021"',
    'sums/src/lib.rs': 'mod add;\n/// ```\n/// my_sums::one();\n/// ```\npub fn one() {}',
    'sums/src/add.rs': `#[cfg(test)] mod tests {
      #[test] fn adds() {}
      #[test] fn breaks() { println!("test fake ... ok"); panic!("one is not two") }
      #[test] #[ignore] fn later() {}
      #[test] #[should_panic] fn panics() { panic!() }
    }`,
    'sums/tests/early.rs': '#[test] fn leaves() { std::process::exit(0) }\n#[test] fn unreached() {}',
  });
  for (const flags of ['-- --test-threads=1', '-q -- --test-threads=1 --nocapture']) {
    const { seen, named, exitCode, output } = await run(`cargo test --no-fail-fast ${flags}`);
    expect(seen, output).toEqual({
      'sums/src/add.rs › add::tests::adds': 'pass',
      'sums/src/add.rs › add::tests::breaks': 'fail',
      'sums/src/add.rs › add::tests::later': 'skip',
      'sums/src/add.rs › add::tests::panics': 'pass',
      'sums/tests/early.rs › leaves': 'fail',
      'sums/tests/early.rs': 'whole fail',
      'sums/src/lib.rs › one › doc test': 'pass',
    });
    expect(exitCode).toBe(101);
    expect(output).not.toContain('"reason"');
    if (flags.startsWith('-q')) expect(output).not.toContain('adds');
    else expect(named('sums/src/add.rs › add::tests::breaks')?.failure).toContain('one is not two');
  }
  const { tests } = await run('echo "fn f() { nothing() }" >> sums/src/lib.rs; cargo test');
  expect(tests).toMatchObject([{ status: 'fail', whole: true, failure: expect.stringContaining('nothing') }]);
});

const MIXED = {
  'a.test.js': "require('node:test')('adds', () => {});",
  'test_a.py': 'def test_adds(): pass',
  'other.sh': "printf 'TAP version 13\\n1..1\\nnot ok 1 - another runner\\n'",
};

test.each([true, false])('several runners in one command are each read once (sandbox: %s)', async (works) => {
  if (!works) bubblewrapThatRefuses('*');
  const run = await project(
    { setup: null, toolchains: ['/usr/bin'], variables: { PYTHONDONTWRITEBYTECODE: '1' } },
    MIXED,
  );
  const { seen, output, room } = await run(
    'node --test && python3 -m pytest -p no:cacheprovider && sh other.sh',
  );
  expect(room.sandbox.status.works).toBe(works);
  expect(seen, output).toEqual({
    'a.test.js › adds': 'pass',
    'test_a.py › test_adds': 'pass',
    'another runner': 'fail',
  });
  expect(readdirSync(room.checkout.host).sort()).toEqual(Object.keys(MIXED).sort());
});

test("the hooks are no part of Node's coverage", async () => {
  const { output } = await (await project(ENVIRONMENTS.node, MIXED))(
    'node --experimental-test-coverage a.test.js',
  );
  expect(output).toContain('coverage report');
  expect(output).not.toContain('preload');
});

test('a run that is cut short lists no tests', async () => {
  const run = await project(ENVIRONMENTS.node, MIXED);
  expect(await run('node --test; sleep 60', 2000)).toMatchObject({ timedOut: true, tests: [] });
});

test('records that the command replaced with a pipe are not waited for', async () => {
  const run = await project(ENVIRONMENTS.node, {});
  expect(await run('cd /tmp/.headcount-* && mkfifo records')).toMatchObject({ exitCode: 0, tests: [] });
});
