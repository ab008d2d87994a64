import { type Move, say, use } from '@/simulator/moves';
import type { Seen } from '@/simulator/seen';
import { BUGS, type Bug, briefFor, DEMO } from './story';
import { type Transcript, testSummary } from './transcript';
import { mend, ONLY_A_SCRIPT } from './worker';

const WORKER_BUDGET_USD = 0.5;
const NEWS_OF_A_WORKER = /@[\w-]+ (started|finished|stopped|failed)|the hire of @/;

const list = new Intl.ListFormat('en');
const handles = (bugs: Bug[]): string => list.format(bugs.map((bug) => `@${bug.handle}`));

type Standing = 'out' | 'finished' | 'brought-in' | 'left-to-lead';

function standingOf({ handle }: Bug, { calls, heard }: Transcript): Standing {
  const call = (name: string) => calls.find((made) => made.name === name && made.input.handle === handle);
  const [hire, bringIn] = [call('hire'), call('bring_in')];
  if (bringIn) return bringIn.failed ? 'left-to-lead' : 'brought-in';
  const setbacks = [`denied the hire of @${handle}`, `@${handle} stopped`, `@${handle} failed`];
  if (!hire || hire.failed || setbacks.some((words) => heard.includes(words))) return 'left-to-lead';
  return heard.includes(`@${handle} finished`) ? 'finished' : 'out';
}

const hireAll = (testOutput: string): Move => ({
  text: `${testSummary(testOutput).sentence} The failures are in separate files, so I'll hire one worker for each.`,
  tools: BUGS.map((bug) => ({
    name: 'hire',
    input: {
      handle: bug.handle,
      need: bug.need,
      prompt: briefFor(bug),
      model: DEMO.model,
      pattern: 'solo',
      budget: WORKER_BUDGET_USD,
    },
  })),
});

function report(testOutput: string, byWorkers: Bug[]): string {
  const { passed, sentence } = testSummary(testOutput);
  const author = (bug: Bug) => (byWorkers.includes(bug) ? `@${bug.handle}` : '@lead');
  return [
    `${passed ? 'The invoice bugs are fixed.' : 'The work is not done.'} ${sentence}`,
    '',
    '| File | What was wrong | By |',
    '| --- | --- | --- |',
    ...BUGS.map((bug) => `| \`${bug.path}\` | ${bug.diagnosis} | ${author(bug)} |`),
    '',
    'No test was changed.',
  ].join('\n');
}

export function leadMove(seen: Seen, transcript: Transcript): Move {
  const { calls, midTurn } = transcript;
  const runTests = (text: string) => use('bash', { command: DEMO.referee }, text);
  const standing = (wanted: Standing) => BUGS.filter((bug) => standingOf(bug, transcript) === wanted);

  const [before, after] = calls.filter((call) => call.name === 'bash');
  if (!before) return runTests("I'll run the tests to see what is broken.");
  if (calls.length === 1 && seen.tools.includes('hire')) return hireAll(before.result);

  const finished = standing('finished');
  if (finished.length > 0) {
    const tools = finished.map(({ handle }) => ({ name: 'bring_in', input: { handle } }));
    return { text: `Bringing in the work of ${handles(finished)}.`, tools };
  }
  for (const bug of standing('left-to-lead')) {
    const mending = mend(bug, calls, `Nobody else is on \`${bug.path}\`, so I'll fix it myself.`);
    if (mending) return mending;
  }
  const out = standing('out');
  if (out.length > 0) {
    const waiting = `Waiting for ${handles(out)}.`;
    return say(midTurn || NEWS_OF_A_WORKER.test(seen.lastText) ? waiting : `${ONLY_A_SCRIPT} ${waiting}`);
  }
  if (!after) return runTests('Every fix is in. Running the whole suite on them together.');
  return say(midTurn ? report(after.result, standing('brought-in')) : ONLY_A_SCRIPT);
}
