import { failuresIn } from './excerpts';
import type { Evidence, TestResult } from './types';

type Status = TestResult['status'];

/** Worst first. */
const CHANGES = {
  newlyFailing: 'newly failing',
  deleted: 'no longer run',
  skipped: 'newly skipped',
  flaky: 'flaky',
  failingBefore: 'failing before too',
  newlyPassing: 'newly passing',
};

type Change = keyof typeof CHANGES;
export type TestChange = Change | 'failingOldChecks';

/** Names of tests, each in one list at most. A test that passed both times is in none. */
export type TestComparison = Record<Change, string[]>;

export function compareTests(before: TestResult[], after: TestResult[]): TestComparison {
  const [old, now] = [byName(before), byName(after)];
  const comparison: TestComparison = {
    newlyPassing: [],
    newlyFailing: [],
    failingBefore: [],
    flaky: [],
    skipped: [],
    deleted: [],
  };
  for (const name of new Set([...now.keys(), ...old.keys()])) {
    const [was, is] = [old.get(name), now.get(name)];
    // A file that could not be loaded has given way to the tests in it.
    if (was?.whole && !is && after.some((test) => isInFileOf(was, test))) continue;
    const change = changeOf(was?.status, is?.status);
    if (change) comparison[change].push(name);
  }
  return comparison;
}

/** Where a runner names no files, all its tests count as one file's. A package that failed to build names its folder. */
export const isInFileOf = (one: TestResult, other: TestResult): boolean =>
  !one.file || !other.file || `${other.file}/`.startsWith(`${one.file}/`);

function changeOf(was: Status | undefined, is: Status | undefined): Change | null {
  if (!is) return was === 'skip' ? null : 'deleted';
  if (is === 'skip') return was === 'skip' || !was ? null : 'skipped';
  if (is === 'flaky' || was === 'flaky') return 'flaky';
  if (is === 'fail') return was === 'fail' ? 'failingBefore' : 'newlyFailing';
  return was === 'pass' ? null : 'newlyPassing';
}

const byName = (tests: TestResult[]) => new Map(tests.map((test) => [test.name, test]));

/** Two runs of one commit as one: a test that both passed and failed is flaky. */
export function joinRuns(first: TestResult[], second: TestResult[]): TestResult[] {
  const tests = byName(first);
  for (const test of second) {
    const earlier = tests.get(test.name);
    if (!earlier || earlier.status === 'skip') tests.set(test.name, test);
    else if (test.status !== 'skip' && test.status !== earlier.status)
      tests.set(test.name, { ...earlier, status: 'flaky' });
  }
  return [...tests.values()];
}

export interface TestGroup {
  change: TestChange;
  label: string;
  names: string[];
}

/** Null unless the runner named some tests. */
export function testGroups({ before, after }: Evidence): TestGroup[] | null {
  if (!before || !after || !(before.tests || after.tests)) return null;
  const comparison = compareTests(before.tests ?? [], after.tests ?? []);
  const oldChecks = after.withBaseChecks ?? null;
  // Tests that the referee put up with before are no news.
  const tolerated = new Set(before.result === 'pass' ? failuresIn(before).map(({ name }) => name) : []);
  const failing = failuresIn(oldChecks).flatMap(({ name }) => (tolerated.has(name) ? [] : name));
  const which = failing.length > 0 ? ' with the new checks' : '';
  const groups: TestGroup[] = [
    { change: 'failingOldChecks', label: 'failing with the old checks', names: failing },
    ...(Object.entries(CHANGES) as [Change, string][]).map(([change, label]) => ({
      change,
      label: label + which,
      names: comparison[change],
    })),
  ];
  return groups.filter(({ names }) => names.length > 0);
}

/** What to say in place of an empty list of groups. */
export const describeNoChange = ({ after }: Evidence): string =>
  `${after?.withBaseChecks ? 'With the new checks, every' : 'Every'} test ended as it did before the work.`;
