import { plural } from '@/lib/core/text';
import { compareTests } from '@/lib/workspace/referee/compare-tests';
import type { Check, TestComparison } from '@/lib/workspace/types';
import type { DeployAttempt, MergeDetail } from './types';

// What the evidence amounts to, in the same words on cards, pages and the command line.

export interface Checks {
  before: Check | null;
  after: Check | null;
}

/** Worst first. */
const TEST_CHANGES: Record<keyof TestComparison, string> = {
  newlyFailing: 'newly failing',
  deleted: 'deleted',
  skipped: 'newly skipped',
  flaky: 'flaky',
  failingBefore: 'failing before too',
  newlyPassing: 'newly passing',
};

export interface TestGroup {
  change: keyof TestComparison;
  label: string;
  names: string[];
}

/** Null unless the runner named its tests both times. A test that passed both times is in no group. */
export function testGroups({ before, after }: Checks): TestGroup[] | null {
  if (!before?.tests || !after?.tests) return null;
  const comparison = compareTests(before.tests, after.tests);
  return (Object.entries(TEST_CHANGES) as [keyof TestComparison, string][])
    .map(([change, label]) => ({ change, label, names: comparison[change] }))
    .filter(({ names }) => names.length > 0);
}

const LOSSES: TestGroup['change'][] = ['newlyFailing', 'deleted', 'skipped'];

/** What the referee's exit status hides: tests that ran before, and now fail or do not run. */
const lossesOf = (checks: Checks): string =>
  (testGroups(checks) ?? [])
    .filter(({ change }) => LOSSES.includes(change))
    .map(({ names, label }) => `${plural(names.length, 'test')} ${label}`)
    .join(', ');

/** A referee that passed before the work proves nothing new, so its result never reads as a pass. */
export function findingOf(checks: Checks): string {
  const { before, after } = checks;
  if (!after) return 'not checked';
  if (after.result !== 'pass') return 'fail';
  const losses = lossesOf(checks);
  if (before?.result === 'fail') return losses ? `pass, but ${losses}` : 'pass';
  return losses || 'no regressions';
}

export function recommend(detail: MergeDetail): string {
  const { before, after, conflicts, branch, recommendation } = detail;
  if (conflicts.length > 0) return `Send it back: it conflicts with newer commits on ${branch}.`;
  if (after && after.result !== 'pass')
    return 'The referee fails on this commit. Send it back, unless you know why.';
  if (recommendation) return recommendation;
  if (!before || !after) return 'Nothing has checked this work, so read the diff before you merge.';
  const restored =
    after.restored.length > 0
      ? ` The work also changes ${plural(after.restored.length, 'file')} of the referee’s, which the check put back: read those.`
      : '';
  const losses = lossesOf(detail);
  if (losses) return `Find out why before you merge: the referee succeeds, but with ${losses}.${restored}`;
  return before.result === 'pass'
    ? `No regressions, but the referee passed before the work too, so it proves nothing new. Read the diff.${restored}`
    : `Merge. The referee failed before the work and passes on this commit.${restored}`;
}

export const isLive = (last: DeployAttempt | null): boolean =>
  last?.step === 'check' && last.ending === 'passed';

const DEPLOY_STATES: Record<DeployAttempt['step'], Record<DeployAttempt['ending'], string>> = {
  command: {
    running: 'the deploy command is running',
    passed: 'it is deployed, and has not been checked',
    failed: 'the deploy command failed',
    interrupted: 'Headcount stopped during the deploy command, which may have run or still be running',
  },
  check: {
    running: 'the live check is running',
    passed: 'the live check passed',
    failed: 'the live check failed',
    interrupted: 'Headcount stopped during the live check',
  },
};

export const deployState = (last: DeployAttempt | null): string =>
  `${isLive(last) ? 'Verified' : 'Not verified'} live: ${last ? DEPLOY_STATES[last.step][last.ending] : 'it has not been deployed'}.`;
