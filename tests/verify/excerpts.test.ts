import fc from 'fast-check';
import { expect, test } from 'vitest';
import { excerptOf, lacksFile, summaryOf } from '@/lib/verify/excerpts';
import { parseReports } from '@/lib/verify/runners/test-reports';
import type { Observation } from '@/lib/verify/types';

const red = (output: string, failures: Record<string, string> = {}): Observation => ({
  result: 'fail',
  seconds: 1,
  output,
  tests: Object.entries(failures).map(([name, failure]) => ({ name, status: 'fail', failure })),
});

test('an agent is given every failing test, new ones first, and the failures in place of progress', () => {
  const progress = Array.from({ length: 35 }, (_, n) => `tests/test_${n}.py ......      [ ${n}%]\n`).join('');
  const run = red(`${progress}=== FAILURES ===\n2 failed`, {
    old: 'RuntimeError: a loop\n    at a.py:3\ndef test_old():',
    broken: 'assert 1 == 2',
  });
  expect(excerptOf(run, red('', { old: '' }), 200)).toBe(`Failing tests:
- broken
  assert 1 == 2
- old (failed before the work too)
  RuntimeError: a loop
  at a.py:3

The output ends:
=== FAILURES ===
2 failed`);
});

test('a long list of tests is counted past 20, and long output keeps its end from a whole line on', () => {
  const failures = Object.fromEntries(Array.from({ length: 23 }, (_, n) => [`t${n}`, 'no']));
  expect(excerptOf(red(`${'chatter\n'.repeat(100)}the end`, failures), null, 20)).toMatch(
    /- t19\n {2}no\nand 3 more\n\nThe output ends:\n\[… 792 characters cut …\]\nchatter\nthe end$/,
  );
});

test('with no test named, the first error is kept too', () => {
  const output = `first error\n${'more\n'.repeat(100)}101 errors`;
  expect(excerptOf(red(output), null, 40)).toMatch(/^first error\n.*cut.*101 errors$/s);
});

test('a long expected value leaves room for the actual one', () => {
  expect(summaryOf(`Expected: ${'a'.repeat(400)}\nGot: b`)).toMatch(/^Expected: a+… Got: b$/);
});

test('any failure gives one short line', () => {
  const line = fc.oneof(
    fc.string({ maxLength: 300, size: 'max' }),
    fc.constantFrom('- a', '+ b', '  at x:1', ''),
  );
  fc.assert(
    fc.property(fc.array(line), (lines) => {
      expect(summaryOf(lines.join('\n'))).toMatch(/^.{0,240}$/);
    }),
    { seed: 1 },
  );
});

test.each([
  [
    'TAP version 13\nnot ok 1 a\n  ---\n  expected: 1K\n  actual: 1 K\n  ...\n1..1\n',
    "Expected: '1K' Received: '1 K'",
  ],
  [
    '<testsuite><testcase name="a"><failure>wanted &lt;1&gt;, got 2\n  at A.java:3</failure></testcase></testsuite>',
    'wanted <1>, got 2',
  ],
])('a report of another runner gives the values too: %#', (report, summary) => {
  expect(summaryOf(parseReports(report)[0]![0]!.failure!)).toBe(summary);
});

test('only a failure that speaks of a missing file may be for want of one', () => {
  expect(lacksFile(red("Error: Cannot find module './dist/a.js'"))).toBe(true);
  expect(lacksFile(red('', { a: 'FileNotFoundError: data.csv' }))).toBe(true);
  expect(lacksFile(red('a passing test logs ENOENT', { a: 'assert 1 == 2' }))).toBe(false);
});
