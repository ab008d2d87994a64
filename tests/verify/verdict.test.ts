import fc from 'fast-check';
import { expect, test } from 'vitest';
import { describeChecks } from '@/lib/cli/views/delivery';
import { describeNoChange } from '@/lib/verify/compare-tests';
import type { Check, TestResult } from '@/lib/verify/types';
import { verdictOf } from '@/lib/verify/verdict';

const check = (result: Check['result'], tests?: Record<string, TestResult['status']>): Check => ({
  commit: 'abc',
  result,
  output: '',
  seconds: 1,
  restored: [],
  tests: tests && Object.entries(tests).map(([name, status]) => ({ name, status })),
});

const inFile = (run: Check): Check => ({
  ...run,
  tests: run.tests?.map((each) => ({ ...each, file: 'a.js' })),
});

test.each([
  ['pass', 'The referee failed before', check('fail'), check('pass')],
  ['unproven', 'No regressions', check('pass'), check('pass')],
  ['unproven', 'No regressions', check('pass', { a: 'pass' }), check('pass', { a: 'pass', b: 'skip' })],
  [
    'unproven',
    'No regressions',
    inFile(check('pass', { 'at 9:01': 'pass' })),
    inFile(check('pass', { 'at 9:02': 'pass' })),
  ],
  ['unproven', 'No regressions', check('pass', { tolerated: 'fail' }), check('pass', { tolerated: 'fail' })],
  ['unproven', 'No referee', check('pass'), null],
  ['fail', 'prints nothing', check('pass'), check('fail')],
  [
    'fail',
    'fails: TypeError: no.',
    check('pass'),
    { ...check('fail'), output: '> test\nstart\nTypeError: no\nnpm error x' },
  ],
  ['checks-changed', 'no longer runs “a”', check('pass', { a: 'pass' }), check('pass', { a: 'skip' })],
  [
    'checks-changed',
    'no longer runs “a”',
    check('fail', { a: 'fail', b: 'pass' }),
    check('pass', { b: 'pass' }),
  ],
])('the verdict is %s: %s', (result, reason, before, after) => {
  expect(verdictOf({ before, after })).toEqual({ result, reason: expect.stringContaining(reason) });
});

test('whatever was seen, a pass means that all that failed now passes, and that nothing was lost', () => {
  const status = fc.constantFrom<TestResult['status']>('pass', 'pass', 'pass', 'fail', 'skip', 'flaky');
  const run = fc
    .tuple(fc.constantFrom<Check['result']>('pass', 'fail'), fc.dictionary(fc.constantFrom('a', 'b'), status))
    .map(([result, tests]) => check(result, tests));
  let passes = 0;
  fc.assert(
    fc.property(run, run, fc.option(run, { nil: undefined, freq: 2 }), (before, after, withBaseChecks) => {
      if (verdictOf({ before, after: { ...after, withBaseChecks } }).result !== 'pass') return;
      passes++;
      expect([before.result, after.result, withBaseChecks?.result ?? 'pass']).toEqual([
        'fail',
        'pass',
        'pass',
      ]);
      for (const { name, status: was } of before.tests!.filter((each) => each.status !== 'skip')) {
        const now = after.tests!.find((each) => each.name === name)?.status;
        expect(
          was === 'fail' ? ['pass'] : was === 'pass' ? ['pass', 'flaky'] : ['pass', 'flaky', 'fail'],
        ).toContain(now);
      }
    }),
    { seed: 1, numRuns: 5000 },
  );
  expect(passes).toBeGreaterThan(50);
});

test('the command line names the tests that changed, worst first, and counts those that it leaves out', () => {
  const before = check('fail', { adds: 'fail', carries: 'fail', rounds: 'pass', same: 'pass' });
  const after = check('fail', { adds: 'pass', carries: 'pass', rounds: 'fail', same: 'pass' });
  expect(describeChecks({ before, after }, 1)).toBe(`Referee: fail. 1 test fails, “rounds”.
  1 newly failing:
    rounds
  2 newly passing:
    adds
    and 1 more`);
});

test('where the checks were changed, each statement says which checks it is about', () => {
  const before = check('pass', { a: 'pass', b: 'pass', c: 'pass' });
  const withBaseChecks = check('fail', { a: 'fail', b: 'fail', c: 'fail' });
  const after = { ...before, restored: ['a.js'], withBaseChecks };
  const added = { ...after, tests: [...before.tests!, { name: 'd', status: 'pass' as const }] };
  expect(describeChecks({ before, after: added })).toBe(
    `Referee: checks changed. It passes only with its own changes to the checks, in a.js. With the old checks, 3 tests fail, first “a”.
  3 failing with the old checks:
    a
    b
    c
  1 newly passing with the new checks:
    d`,
  );
  expect(describeNoChange({ before, after })).toMatch(/^With the new checks, every test ended/);
  expect(describeNoChange({ before, after: before })).toMatch(/^Every test ended/);
});

test('a script’s failure is told by its error, and not by the source that threw it', () => {
  const output =
    "/workspace/a.js:1\nif (sum < 0) throw new Error('Negative');\n             ^\n\nError: Negative\n";
  const { reason } = verdictOf({ before: check('pass'), after: { ...check('fail'), output } });
  expect(reason).toBe('The referee fails: Error: Negative.');
});
