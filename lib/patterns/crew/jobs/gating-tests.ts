import { literalGlob } from '@/lib/calibration/task';
import { clip, oneLine } from '@/lib/core/text';
import type { Reading } from '@/lib/patterns/crew/read-block';
import type { JobContext } from '@/lib/supervisor/pattern';
import { compareTests } from '@/lib/workspace/referee/compare-tests';
import { couldNotRun } from '@/lib/workspace/referee/missing';
import { refereeParts } from '@/lib/workspace/referee/referee-files';
import type { Check, Referee } from '@/lib/workspace/types';
import { addedLines, rerun } from './rerun';

/** Tests that Headcount has seen fail on the base. */
export interface GatingTests {
  /** The base with the tests, and nothing else of their author's. */
  commit: string;
  paths: string[];
  referee: Referee;
  before: Check;
}

export interface Submission {
  base: string;
  /** The author's commit. */
  work: string;
  command: string;
}

const OUTPUT_LENGTH = 3000;
const NO_SUCH_PROGRAM = 127;
const TEST_WORD = /^(?:tests?|specs?|e2e|fixtures?|testdata|snapshots?|conftest)$/i;

/** Authors are told this rule. It keeps their guess at the implementation out of the result. */
export const isTestFile = (path: string): boolean =>
  path.split(/[/._-]|(?<=[a-z])(?=[A-Z])/).some((word) => TEST_WORD.test(word));

function faultOnBase({ result, output, tests = [] }: Check, patch: string): string | null {
  const printed = clip(output, OUTPUT_LENGTH);
  if (result === 'pass')
    return `The tests pass on the base, so they prove nothing. They printed:\n${printed}`;
  if (couldNotRun({ exitCode: NO_SUCH_PROGRAM, output })) return `The command could not run:\n${printed}`;
  const written = addedLines(patch).join('\n');
  const skipped = tests.find(
    ({ name, status }) => status === 'skip' && written.includes(name.split(' › ').at(-1) ?? name),
  );
  return skipped ? `The test “${skipped.name}” is skipped, and a skipped test is not green.` : null;
}

/** Takes the test files from an author's work, and proves that they fail on the base. */
export async function admitTests(
  { base, work, command }: Submission,
  context: JobContext,
): Promise<Reading<GatingTests>> {
  const { files, brief } = context;
  const paths = (await files.diff(base, work)).files.map(({ path }) => path).filter(isTestFile);
  if (paths.length === 0) return { fault: 'No test file was added or changed.' };
  const commit = await files.trees.overlay(base, work, paths, `Test: ${oneLine(brief.task, 66)}`);
  const referee = { command, protect: paths.map(literalGlob) };
  const before = await rerun(context, referee, commit);
  const fault = faultOnBase(before, (await files.diff(base, commit)).patch);
  return fault ? { fault } : { value: { commit, paths, referee, before } };
}

/** One referee that runs and protects both the new tests and the project's suite. */
export const together = (tests: Referee, suite: Referee | null): Referee => ({
  ...suite,
  command: tests.command,
  protect: [...tests.protect, ...(suite?.protect ?? [])],
  packages: suite ? refereeParts(suite) : [],
});

/** Why a check is not green, or null. An exit status of 0 is not enough if tests were skipped or never ran. */
export function whyNotGreen(what: string, before: Check | undefined, after: Check): string | null {
  if (after.result !== 'pass') return `${what} failed:\n${clip(after.output, OUTPUT_LENGTH)}`;
  const [old, now] = [before?.tests ?? [], after.tests ?? []];
  const { skipped } = compareTests(old, now);
  return skipped.length > 0
    ? `${what} skipped ${oneLine(skipped.join(', '), 500)}. Skipped tests are not green.`
    : null;
}

/** Code that exits early makes a runner report success on the tests that it never reached. */
export function whyIncomplete({ tests: old = [] }: Check, { tests: now = [] }: Check): string | null {
  // A group that fails by itself is listed beside its members.
  const ran = old.filter(({ name }) => !old.some((test) => test.name.startsWith(`${name} › `)));
  return now.length < ran.length
    ? `Only ${now.length} of the ${ran.length} gating tests ran. Tests that do not run are not green.`
    : null;
}
