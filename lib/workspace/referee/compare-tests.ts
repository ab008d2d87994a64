import type { TestComparison, TestResult } from '@/lib/workspace/types';

type Status = TestResult['status'];

/** Either side may be several runs of one commit, joined: a test that both passed and failed is flaky. */
export function compareTests(before: TestResult[], after: TestResult[]): TestComparison {
  const [old, now] = [statuses(before), statuses(after)];
  const comparison: TestComparison = {
    newlyPassing: [],
    newlyFailing: [],
    failingBefore: [],
    flaky: [],
    skipped: [],
    deleted: [],
  };
  for (const name of new Set([...now.keys(), ...old.keys()])) {
    const change = changeOf(old.get(name), now.get(name));
    if (change) comparison[change].push(name);
  }
  return comparison;
}

function changeOf(was: Status | undefined, is: Status | undefined): keyof TestComparison | null {
  if (!is) return 'deleted';
  if (is === 'skip') return was === 'skip' ? null : 'skipped';
  if (is === 'flaky' || was === 'flaky') return 'flaky';
  if (is === 'fail') return was === 'fail' ? 'failingBefore' : 'newlyFailing';
  return was === 'pass' ? null : 'newlyPassing';
}

function statuses(tests: TestResult[]): Map<string, Status> {
  const byName = new Map<string, Status>();
  for (const { name, status } of tests) {
    const earlier = byName.get(name) ?? 'skip';
    if (earlier === 'skip') byName.set(name, status);
    else if (status !== 'skip' && status !== earlier) byName.set(name, 'flaky');
  }
  return byName;
}
