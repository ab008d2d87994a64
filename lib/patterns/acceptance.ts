import { clip, oneLine } from '@/lib/core/text';
import { tidy } from '@/lib/planner/budget';
import type { Brief, Effect, JobContext, Pattern, PatternEvent, Step } from '@/lib/supervisor/pattern';
import { together } from '@/lib/verify/referee';
import type { Referee } from '@/lib/verify/types';
import { handleOf, startFresh } from './crew/desk';
import { testsForm } from './crew/forms';
import { admitTests, type Submission } from './crew/jobs/gating-tests';
import { code, paragraphs, quoted } from './crew/markdown';
import { type Reading, readBlock } from './crew/read-block';
import { direct, hireIdleHead, message } from './members';

interface Draft {
  base: string;
  referee: Referee;
  patch: string;
  /** What the tests printed on the base. */
  output: string;
}

type State = { wasReminded: boolean } & (
  | { phase: 'writing' | 'proving' | 'given up' }
  | { phase: 'signing' | 'signed'; base: string; referee: Referee }
);

/** Writing the tests is taken to cost about half as much as the work. */
const EXTRA = { share: 0.5, leastUsd: 0.25 };
const OUTPUT_LENGTH = 1500;

async function draft(submission: Submission, context: JobContext): Promise<Reading<Draft>> {
  const admission = await admitTests(submission, context);
  if ('fault' in admission) return admission;
  const { commit, referee, before } = admission.value;
  const { patch, truncated } = await context.files.diff(submission.base, commit);
  if (truncated) return { fault: 'The tests are too long for the owner to read and sign.' };
  return {
    value: {
      base: commit,
      referee: { ...together(referee, context.referee), isSigned: true },
      patch,
      output: before.output,
    },
  };
}

function goWithout(state: State, why: string): Step<State> {
  const text = `The work starts without acceptance tests, so its result cannot be a pass. ${why}`;
  return { state: { ...state, phase: 'given up' }, effects: [{ type: 'note', text }, { type: 'hand-over' }] };
}

function askAgain(state: State, fault: string, brief: Brief): Step<State> {
  if (state.wasReminded) return goWithout(state, `Their author failed twice. ${fault}`);
  const reminder = direct(handleOf('tester', brief), message('crew/remind', brief, { fault }));
  return { state: { phase: 'writing', wasReminded: true }, effects: [reminder] };
}

const askToSign = ({ referee, patch, output }: Draft, brief: Brief): Effect => ({
  type: 'ask',
  key: 'sign',
  title: 'Sign these acceptance tests as the referee?',
  recommendation:
    'Sign if passing them would mean that your need is met. Deny, and the work starts without them.',
  text: paragraphs(
    `They were written from your need alone, before any work. Headcount ran ${code(referee.command)} on the base, and it fails:`,
    quoted(clip(output, OUTPUT_LENGTH).trimEnd().replace(/^/gm, '    ')),
    brief.referee && `${code(brief.referee.command)} must go on passing too.`,
    'They are merged with the work, and any edit to them is put to you first.',
  ),
  approveLabel: 'Sign',
  patch,
});

function react(state: State, event: PatternEvent, brief: Brief): Step<State> {
  if (event.type === 'reported' && state.phase === 'writing' && event.handle === handleOf('tester', brief)) {
    const { ending, report, commit } = event;
    if (ending !== 'finished') return goWithout(state, `Their author ${ending}: ${oneLine(report, 300)}`);
    const reading = readBlock(report, testsForm);
    if ('fault' in reading) return askAgain(state, reading.fault, brief);
    const input: Submission = { base: brief.base, work: commit, command: reading.value.command };
    return { state: { ...state, phase: 'proving' }, effects: [{ type: 'job', job: 'draft', input }] };
  }
  if (event.type === 'done') {
    const drafted = event.output as Reading<Draft>;
    if ('fault' in drafted) return askAgain(state, drafted.fault, brief);
    const { base, referee } = drafted.value;
    return {
      state: { ...state, phase: 'signing', base, referee },
      effects: [askToSign(drafted.value, brief)],
    };
  }
  if (event.type !== 'answered' || state.phase !== 'signing') return { state, effects: [] };
  if (!event.approved)
    return goWithout(state, `The owner did not sign them${event.text ? `: ${event.text}` : '.'}`);
  const { base, referee } = state;
  return { state: { ...state, phase: 'signed' }, effects: [{ type: 'hand-over', base, referee }] };
}

const PHASES: Record<State['phase'], string> = {
  writing: 'Writing tests from the need alone',
  proving: 'Proving that the tests fail on the base',
  signing: 'Waiting for your signature',
  signed: 'Signed as the referee',
  'given up': 'The work goes on without acceptance tests',
};

/** Opens a run whose suite is green already, by getting it a referee that can prove a success. */
export const acceptance: Pattern<State> = {
  followUp: 'solo',
  vetoUntilFinished: 'The work itself has not begun.',
  jobs: { draft },

  offer: ({ plan, hasRepository, referee }) =>
    hasRepository && referee !== 'fails'
      ? {
          label: 'Write acceptance tests first',
          text: 'An agent writes tests from your need alone. Once they fail on the base and you have signed them, they are the referee, and the result can be a pass.',
          extraUsd: tidy(Math.max(EXTRA.leastUsd, EXTRA.share * plan.budgetUsd)),
        }
      : null,

  start(brief) {
    const state: State = { phase: 'writing', wasReminded: false };
    if (brief.referee?.hidden)
      return goWithout(state, 'They cannot be added to a referee with held-out files.');
    // A ladder starts cheap because a referee catches its misses. Nothing catches the referee's.
    const { model } = brief.ladder.at(-1) ?? brief.shape;
    const author = startFresh('tester', brief, model, message('acceptance/write', brief), brief.base);
    return { state, effects: [hireIdleHead(brief), ...author] };
  },

  react,
  board: ({ phase }) => ({ phase: PHASES[phase], entries: [] }),
};
