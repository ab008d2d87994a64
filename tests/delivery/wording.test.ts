import { expect, test } from 'vitest';
import { describeChecks } from '@/lib/cli/views/delivery';
import { findingOf } from '@/lib/supervisor/delivery/wording';
import type { Check } from '@/lib/verify/types';
import type { TestResult } from '@/lib/workspace/types';

const check = (result: Check['result'], tests?: Record<string, TestResult['status']>): Check => ({
  commit: 'abc',
  result,
  output: '',
  seconds: 1,
  restored: [],
  tests: tests && Object.entries(tests).map(([name, status]) => ({ name, status })),
});

test.each([
  ['pass', check('fail'), check('pass')],
  ['no regressions', check('pass'), check('pass')],
  ['no regressions', check('pass', { a: 'pass' }), check('pass', { a: 'pass', b: 'pass' })],
  ['fail', check('pass'), check('fail')],
  ['1 test newly skipped', check('pass', { a: 'pass' }), check('pass', { a: 'skip' })],
  ['pass, but 1 test deleted', check('fail', { a: 'fail', b: 'pass' }), check('pass', { b: 'pass' })],
  ['not checked', check('pass'), null],
])('a result reads "%s"', (finding, before, after) => {
  expect(findingOf({ before, after })).toBe(finding);
});

test('the command line names the tests that changed, worst first, and counts those that it leaves out', () => {
  const before = check('fail', { adds: 'fail', carries: 'fail', rounds: 'pass', same: 'pass' });
  const after = check('fail', { adds: 'pass', carries: 'pass', rounds: 'fail', same: 'pass' });
  expect(describeChecks({ before, after }, 1)).toBe(`Referee: fail (it failed before the work).
  1 newly failing:
    rounds
  2 newly passing:
    adds
    and 1 more`);
});
