import { clip, oneLine } from '@/lib/core/text';
import type { Reading } from '@/lib/patterns/crew/read-block';
import type { JobContext } from '@/lib/supervisor/pattern';
import type { Check, Referee } from '@/lib/verify/types';
import { canProve } from '@/lib/verify/verdict';
import { literalGlob } from '@/lib/workspace/globs';
import { addedLines } from './lines';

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
const TEST_WORD = /^(?:tests?|specs?|e2e|fixtures?|testdata|snapshots?|conftest)$/i;

/** Authors are told this rule. It keeps their guess at the implementation out of the result. */
export const isTestFile = (path: string): boolean =>
  path.split(/[/._-]|(?<=[a-z])(?=[A-Z])/).some((word) => TEST_WORD.test(word));

function faultOnBase(before: Check, patch: string): string | null {
  const { output, missing, tests = [] } = before;
  const printed = clip(output, OUTPUT_LENGTH);
  if (missing) return `The command could not run. ${missing.join(' ')}\n${printed}`;
  if (before.isFlaky) return `The tests fail on the base only some of the time. They printed:\n${printed}`;
  if (!canProve(before))
    return `The tests pass on the base, so they prove nothing. They printed:\n${printed}`;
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
  const before = await context.baseline(referee, commit);
  const fault = faultOnBase(before, (await files.diff(base, commit)).patch);
  return fault ? { fault } : { value: { commit, paths, referee, before } };
}
