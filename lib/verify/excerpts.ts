import { clip, oneLine } from '@/lib/core/text';
import type { Observation, TestResult } from './types';

// The parts of a failure that are worth reading: a test's error in one line, and a red run in a page.

const SUMMARY_LENGTH = 240;
const SHORTEST_PART = 80;
const TESTS_LISTED = 20;

/** Where a message gives way to a stack, quoted source or a second telling. Hooks put the message first. */
const DETAIL =
  /^(\s+at |at \S+:\d+|\s*File ".*", line \d|Traceback \(|stack backtrace:|goroutine \d+ \[|\s*--> |\s*>? *\d+ \||\s*(Full diff|Diff):$)/;
const FILLER = /^(\? |@@ |Use -v+ to |\.*Full output truncated|Error Trace:|Test:\s|$)/;
const HAS_VALUES = / [=!]= /;
const ELIDED = /\.\.\.|\[\d+ chars\]/;

/** Of a diff only the changed lines tell anything, and not even they when the values came before it in full. */
function withoutContext(lines: string[]): string[] {
  const isChange = (line: string) => /^[-+]/.test(line);
  const has = (start: string) => lines.some((line) => line.startsWith(start));
  const start = lines.findIndex(isChange);
  if (start < 1 || !(has('+ actual') || (has('+') && has('-')))) return lines;
  const head = lines.slice(0, start);
  const isWhole = head.some((line) => HAS_VALUES.test(line) && !ELIDED.test(line));
  return isWhole ? head : [...head, ...lines.filter(isChange)];
}

/** An error's message in one line, with the values that were expected and found. */
export function summaryOf(failure: string): string {
  const all = failure.split('\n');
  const end = all.findIndex((line, at) => at > 0 && DETAIL.test(line));
  const message = all.slice(0, end < 0 ? undefined : end).map((line) => line.trim());
  const lines = withoutContext(message.filter((line) => !FILLER.test(line)));
  const whole = oneLine(lines.join(' '), Number.POSITIVE_INFINITY);
  if (whole.length <= SUMMARY_LENGTH) return whole;
  // One long value must leave room for the other.
  const share = Math.max(SHORTEST_PART, Math.floor(SUMMARY_LENGTH / lines.length));
  return oneLine(lines.map((line) => oneLine(line, share)).join(' '), SUMMARY_LENGTH);
}

export const failuresIn = (run: Observation | null): TestResult[] =>
  run?.tests?.filter(({ status }) => status === 'fail') ?? [];

/** What the work broke comes before what it left broken. */
export function newestFailures(run: Observation, before: Observation | null) {
  const old = new Set(failuresIn(before).map(({ name }) => name));
  return failuresIn(run)
    .map((test) => ({ ...test, isOld: old.has(test.name) }))
    .sort((a, b) => Number(a.isOld) - Number(b.isOld));
}

/** Rows of dots, and lines that say only that a test or a package passed. */
const PROGRESS =
  /^((\S+ )?[.sxXFE]+ +\[ *\d+%\]|[.sxFE]{20,}|\s*[✓✔] .*|ok {2}\t.*|.* \.\.\. ok|\S+ PASSED +\[ *\d+%\])$/;

function endOf(text: string, maxLength: number): string {
  if (text.length <= maxLength) return text;
  const end = text.slice(-maxLength).replace(/^.{0,200}\n/, '');
  return `[… ${text.length - end.length} characters cut …]\n${end}`.toWellFormed();
}

function describeFailure({ name, failure = '', isOld }: TestResult & { isOld: boolean }): string {
  const place = /^\s*(at .*:\d+.*)/m.exec(failure)?.[1] ?? '';
  const lines = [summaryOf(failure), oneLine(place, SUMMARY_LENGTH)].filter(Boolean);
  return [`- ${name}${isOld ? ' (failed before the work too)' : ''}`, ...lines].join('\n  ');
}

/** A red run, for an agent: each failing test with its error, then at most `maxLength` of what was printed. */
export function excerptOf(run: Observation, before: Observation | null, maxLength: number): string {
  const lines = run.output.split('\n').filter((line) => !PROGRESS.test(line));
  const output = lines.join('\n').trim();
  const failures = newestFailures(run, before);
  // A compiler's first error matters most, and a runner's last words.
  if (failures.length === 0) return clip(output, maxLength);
  const more = failures.length - TESTS_LISTED;
  return [
    'Failing tests:',
    ...failures.slice(0, TESTS_LISTED).map(describeFailure),
    ...(more > 0 ? [`and ${more} more`] : []),
    ...(output ? ['', 'The output ends:', endOf(output, maxLength)] : []),
  ].join('\n');
}

const NO_FILE =
  /ENOENT|no such file|FileNotFound|ModuleNotFound|(cannot|can't|could not|couldn't|failed to) (find (module|package)|resolve|read|open|load)|(file|module) not found|: not found/i;

/** Whether the run may have failed for want of a file. */
export function lacksFile(run: Observation): boolean {
  const errors = failuresIn(run).map(({ failure }) => failure ?? run.output);
  return (errors.length > 0 ? errors : [run.output]).some((error) => NO_FILE.test(error));
}
