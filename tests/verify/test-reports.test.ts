import { spawnSync } from 'node:child_process';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compareTests, joinRuns } from '@/lib/verify/compare-tests';
import { parseReports } from '@/lib/verify/runners/test-reports';
import type { TestResult } from '@/lib/verify/types';
import { tempDir } from '../support/folder';
import { writeFiles } from '../support/repository';

const parseReport = (text: string) => parseReports(text).flat();
const results = (statuses: Record<string, TestResult['status']>) =>
  Object.entries(statuses).map(([name, status]) => ({ name, status }));

test.each(['tap', 'junit'])("Node's own %s report is read, with other output around it", (reporter) => {
  const cwd = tempDir();
  writeFiles(cwd, {
    'a.test.mjs': `import { describe, it } from 'node:test';
      describe('sums', () => {
        it('a < b & é', () => {});
        it('breaks', () => { throw new Error('ok 7 - no test\\n<testcase name="none"/>'); });
        it.skip('later', () => {});
      });
      it('alone', () => {});`,
  });
  const { stdout } = spawnSync(process.execPath, ['--test', `--test-reporter=${reporter}`], {
    cwd,
    encoding: 'utf8',
  });
  for (const text of [stdout, stdout.replaceAll('\n', '\r\n')]) {
    const tests = parseReport(`> npm test\n\n${text}\nnpm error`);
    expect(tests.map(({ name, status }) => [name.replace('test › ', ''), status])).toEqual([
      ['sums › a < b & é', 'pass'],
      ['sums › breaks', 'fail'],
      ['sums › later', 'skip'],
      ['alone', 'pass'],
    ]);
  }
});

test('retries, errors and a report that breaks off are read for what they show', () => {
  const xml = `<?xml version="1.0"?><testsuite name="S">
    <testcase classname="S" name="retried"><flakyFailure/></testcase>
    <testcase classname="S" name="crashed"><error><![CDATA[<skipped/>]]></error></testcase>
    <testcase classname="S" name="cut">`;
  expect(parseReport(xml)).toEqual([
    { name: 'S › retried', status: 'flaky' },
    { name: 'S › crashed', status: 'fail', failure: '<skipped/>' },
  ]);
});

test('several TAP documents in a row are all read', () => {
  const tap =
    'TAP version 13\n1..1\nok 1 - first\nTAP version 14\nnot ok 1 - second\nnot ok 2 - soon # TODO\n1..2\n';
  expect(parseReport(tap)).toEqual(results({ first: 'pass', second: 'fail', soon: 'skip' }));
  expect(parseReport('ok  \texample.com/package\t0.01s\nok so far')).toEqual([]);
});

test('no output makes the reader throw', () => {
  const pieces = [
    'TAP version 13\n',
    '1..2\n',
    'ok 1 - a\n',
    'not ok\n',
    '    ',
    '  ---\n',
    '  ...\n',
    '# Subtest: b\n',
    'Bail out!\n',
    ' {\n',
    '}\n',
    '<testsuite>',
    '<testcase>',
    '</testcase>',
    '<![CDATA[',
    '  a: [\n',
  ];
  const text = fc.array(fc.oneof(fc.constantFrom(...pieces), fc.string({ unit: 'binary' })), {
    size: 'medium',
  });
  fc.assert(
    fc.property(text, (parts) => parseReport(parts.join('')).every(({ name }) => name.isWellFormed())),
    { seed: 1, numRuns: 500 },
  );
});

test('each change of a test has its list', () => {
  const before = results({
    same: 'pass',
    fixed: 'fail',
    broke: 'pass',
    still: 'fail',
    muted: 'fail',
    off: 'skip',
    gone: 'pass',
    moody: 'pass',
  });
  const after = results({
    same: 'pass',
    fixed: 'pass',
    broke: 'fail',
    still: 'fail',
    muted: 'skip',
    off: 'skip',
    added: 'pass',
    moody: 'fail',
  });
  expect(compareTests(before, joinRuns(after, results({ moody: 'pass', broke: 'fail' })))).toEqual({
    newlyPassing: ['fixed', 'added'],
    newlyFailing: ['broke'],
    failingBefore: ['still'],
    flaky: ['moody'],
    skipped: ['muted'],
    deleted: ['gone'],
  });
});
