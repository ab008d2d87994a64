import { oneLine, plural } from '@/lib/core/text';
import { compareTests, isInFileOf } from './compare-tests';
import { failuresIn, newestFailures, summaryOf } from './excerpts';
import type { Check, Evidence, Observation, TestResult } from './types';

// What the evidence amounts to. Outcomes, ladders, cards, memory and rows all go by this, and by nothing else.

export interface Verdict {
  result: /** The commit passes as it is, what failed before was seen to pass, and no check was lost or loosened. */
    | 'pass'
    | 'fail'
    /** Nothing is wrong that the referee can see, and nothing is proven. */
    | 'unproven'
    /** It stands or falls with its own changes to the checks, which are the owner's to judge. */
    | 'checks-changed';
  /** Why, in a sentence. */
  reason: string;
}

export const VERDICT_LABELS: Record<Verdict['result'], string> = {
  pass: 'pass',
  fail: 'fail',
  unproven: 'unproven',
  'checks-changed': 'checks changed',
};

const NOT_CHECKED: Verdict = { result: 'unproven', reason: 'No referee has checked this work.' };

export function verdictOf({ before, after }: Evidence): Verdict {
  if (!after) return NOT_CHECKED;
  if (after.isAnswer)
    return { result: 'unproven', reason: 'No file was changed, so the referee has nothing to judge.' };
  const failure = failureOf(before, after);
  if (failure) return { result: 'fail', reason: failure };
  const change = changeToChecks(before, after);
  if (change) return { result: 'checks-changed', reason: change };
  return proofOf(before, after);
}

/** The files that the owner is asked about, to be shown before any other. */
export const checksToJudge = (evidence: Evidence): string[] =>
  verdictOf(evidence).result === 'checks-changed' ? (evidence.after?.restored ?? []) : [];

/** Only a referee that fails before the work can show that the work did anything. */
export const canProve = (before: Observation | null | undefined): boolean =>
  before?.result === 'fail' && !before.isFlaky;

/** An exit status can be forged, so failing tests count too, unless the referee put up with them before. */
export function isRed(before: Observation | null, after: Observation): boolean {
  if (after.result !== 'pass') return !after.isFlaky;
  const { newlyFailing, failingBefore } = compareTests(before?.tests ?? [], after.tests ?? []);
  return newlyFailing.length > 0 || (canProve(before) && failingBefore.length > 0);
}

function failureOf(before: Check | null, after: Check): string | null {
  if (after.changed?.length === 0 && isRed(before, after))
    return `No file was changed, so ${lowerFirst(whyRed(after))}`;
  if (isRed(before, after)) return whyRed(after, before);
  const { withBaseChecks = after } = after;
  if (isRed(before, withBaseChecks)) return null;
  const unreached = failuresIn(before).filter(
    (failed) =>
      !withBaseChecks.tests?.some((test) => isInFileOf(failed, test) && (failed.whole || !test.whole)),
  );
  return unreached.length > 0
    ? `The referee ends without running ${named(unreached.map(nameOf))}, which failed before.`
    : null;
}

function changeToChecks(before: Check | null, after: Check): string | null {
  const { withBaseChecks, restored, loosened = [] } = after;
  if (withBaseChecks && isRed(before, withBaseChecks))
    return `It passes only with its own changes to the checks, in ${named(restored)}. With the old checks, ${lowerFirst(whyRed(withBaseChecks))}`;
  const lost = [after, withBaseChecks].flatMap((run) =>
    before && run ? lostTests(before, run, restored) : [],
  );
  if (lost.length > 0)
    return `The referee passes, but no longer runs ${named([...new Set(lost)].map(quoted))}.`;
  return loosened.length > 0
    ? `The referee passes, but the work rewrites or drops checks in ${named(loosened)}.`
    : null;
}

/** Some tests have a date or a value of the code's in their name. Under an untouched file, a new name is no loss. */
function lostTests(
  { tests: old = [] }: Observation,
  { tests: now = [] }: Observation,
  restored: string[],
): string[] {
  const { deleted, skipped } = compareTests(old, now);
  if (deleted.length === 0) return skipped;
  const [had, has] = [countByFile(old), countByFile(now)];
  const isRenamed = ({ file, status }: TestResult) =>
    status === 'pass' && file && !restored.includes(file) && (has.get(file) ?? 0) >= (had.get(file) ?? 0);
  const gone = new Set(deleted);
  return [
    ...old.filter((test) => gone.has(test.name) && !isRenamed(test)).map(({ name }) => name),
    ...skipped,
  ];
}

function countByFile(tests: TestResult[]): Map<string | undefined, number> {
  const counts = new Map<string | undefined, number>();
  for (const { file, status, whole } of tests)
    if (status !== 'skip' && !whole) counts.set(file, (counts.get(file) ?? 0) + 1);
  return counts;
}

function proofOf(before: Check | null, after: Check): Verdict {
  const unproven = (reason: string): Verdict => ({ result: 'unproven', reason });
  if (after.result !== 'pass')
    return unproven('The referee failed twice on this commit, each time in other tests.');
  if (before?.isFlaky)
    return unproven('No regressions, but before the work the referee failed only by chance.');
  if (!canProve(before)) return unproven('No regressions, but the referee passed before the work too.');
  const failed = failuresIn(before).map(({ name }) => name);
  const flaky = new Set(after.tests?.filter(({ status }) => status === 'flaky').map(({ name }) => name));
  const unsure = failed.filter((name) => flaky.has(name));
  if (unsure.length > 0) return unproven(`It passes only some of the time in ${named(unsure.map(quoted))}.`);
  const what = failed.length > 0 ? named(failed.map(quoted)) : 'The referee';
  return {
    result: 'pass',
    reason: `${what} failed before the work, and ${failed.length > 1 ? 'pass' : 'passes'} on this commit.`,
  };
}

/** Follows the words "The referee". */
export function describeBaseline(before: Check): string {
  if (canProve(before)) return `fails before the work. ${whyRed(before)}`;
  return before.isFlaky
    ? 'is flaky: before the work it failed, and did not fail the same way again.'
    : 'passes before the work.';
}

const NAMES_SHOWN = 2;
const LINE_LENGTH = 160;
const TELLING_LINE = /error|fail|assert|not ok|panic|expected|exception|^\[Stopped|^Set-up/i;
/** What package managers and make add to any failure, and lines of a stack or of quoted source. */
const NOISE =
  /^(npm (error|ERR!)|make(\[\d+\])?: \*\*\*|> |at |throw |node:|Node\.js v|\[.*: (pass|fail)\]$|[^\w]*$)/;

/** Why a run is red, in a sentence. What the work broke is named before what it left broken. */
export function whyRed(run: Observation, before: Observation | null = null): string {
  const failures = newestFailures(run, before);
  const [first] = failures;
  if (!first) {
    const lines = run.output
      .split('\n')
      .map((line) => line.trim())
      // A line with carets beneath it is quoted source, and the error follows.
      .filter((line, at, all) => !NOISE.test(line) && !/^[~^]+$/.test(all[at + 1] ?? ''));
    const line =
      lines.findLast((each) => each.startsWith('[Stopped')) ??
      lines.find((each) => TELLING_LINE.test(each)) ??
      lines.at(-1);
    return line
      ? `The referee fails: ${sentence(oneLine(line, LINE_LENGTH))}`
      : 'The referee fails, and prints nothing.';
  }
  const what = `${plural(failures.length, 'test')} ${first.isOld ? 'still ' : ''}${failures.length > 1 ? 'fail, first' : 'fails,'} ${nameOf(first)}`;
  return first.failure ? `${what}: ${sentence(summaryOf(first.failure))}` : `${what}.`;
}

const sentence = (text: string): string => text.replace(/([^.…!?])$/, '$1.');
const lowerFirst = (text: string): string => text.charAt(0).toLowerCase() + text.slice(1);
const quoted = (name: string): string => `“${oneLine(name, LINE_LENGTH)}”`;
const nameOf = ({ name }: TestResult): string => quoted(name);

const named = (names: string[]): string =>
  names.length > NAMES_SHOWN
    ? `${names.slice(0, NAMES_SHOWN).join(', ')} and ${names.length - NAMES_SHOWN} more`
    : names.join(' and ');
