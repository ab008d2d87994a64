import type { Brief, Checked, Effect, Pattern, Reported, Step } from '@/lib/supervisor/pattern';
import type { Check } from '@/lib/verify/types';
import { signedExhibits } from './exhibits';
import {
  atWork,
  awaits,
  canRemind,
  direct,
  type Entry,
  entryOf,
  fullReport,
  hasFinished,
  hear,
  isWorking,
  type Member,
  message,
  reminded,
} from './members';
import { readVerdict, type Verdict } from './verdict';

/** A review is of its own round's commit and no other. */
interface Round {
  build: Member;
  review: Member | null;
  /** The referee's run on the build, which comes first, so that nobody is paid to review what fails. */
  check?: Check;
}

interface State extends Round {
  earlier: Round[];
  /** Newer work, which the owner had the builder do while the review was under way. */
  overtakenBy: Member | null;
}

const MAX_ROUNDS = 3;
const PASSED =
  'The reviewer passed this commit. No referee has run on it, so read the diff before you merge.';

const verdictOf = ({ review }: Round): Verdict | null =>
  review && hasFinished(review) ? readVerdict(review.addendum ?? review.report) : null;

function vetoOf(state: State): string | null {
  const { build, review, overtakenBy } = state;
  if (!review && hasFinished(build)) return 'The work did not pass the referee, so it was not reviewed.';
  if (!review) return `The builder ${build.status}, so its work was not reviewed.`;
  if (!hasFinished(review)) return `The reviewer ${review.status} before giving a verdict.`;
  if (overtakenBy) return 'The work changed after its last review.';
  const verdict = verdictOf(state);
  if (verdict === null) return 'The reviewer’s verdict was not stated.';
  return verdict === 'fail' ? `The reviewer had not passed the work after ${MAX_ROUNDS} rounds.` : null;
}

function finish(state: State, brief: Brief): Step<State> {
  const build = state.overtakenBy ?? state.build;
  const { review } = state;
  const veto = vetoOf(state);
  const report = review
    ? `${build.report}\n\nFrom @${review.handle}:\n\n${fullReport(review)}`
    : build.report;
  const ending = build.status === 'working' ? 'stopped' : build.status;
  return {
    state,
    effects: [
      {
        type: 'finish',
        ending,
        report,
        commit: build.commit,
        ...(!state.overtakenBy && { check: state.check }),
        ...(veto ? { veto } : !brief.referee && { recommendation: PASSED }),
      },
    ],
  };
}

function submit(earlier: Round[], build: Member, brief: Brief): Step<State> {
  const state = { earlier, build, review: null, overtakenBy: null };
  if (!hasFinished(build)) return finish(state, brief);
  if (!brief.referee) return askForReview(state, brief);
  return { state, effects: [{ type: 'check', handle: build.handle, commit: build.commit }] };
}

function hearCheck(state: State, { handle, check, verdict, canRepair }: Checked, brief: Brief): Step<State> {
  if (canRepair)
    return {
      state: { ...state, build: atWork(handle, brief) },
      effects: [{ type: 'repair', handle, check, report: state.build.report }],
    };
  return (verdict.result === 'fail' ? finish : askForReview)({ ...state, check }, brief);
}

function askForReview(state: State, brief: Brief): Step<State> {
  const { earlier, build } = state;
  const handle = `${brief.head}.reviewer`;
  const isFirst = earlier.length === 0;
  const text = message('review/review', brief, {
    isFirst,
    base: brief.base,
    exhibits: signedExhibits([build]),
  });
  const effect: Effect = isFirst
    ? { type: 'hire', handle, role: 'reviewer', kit: 'blind', text, at: build.commit }
    : direct(handle, text, build.commit);
  return { state: { ...state, review: atWork(handle, brief) }, effects: [effect] };
}

function hearReview(before: State, review: Member, brief: Brief): Step<State> {
  const state = { ...before, review };
  const { build, overtakenBy } = state;
  const verdict = verdictOf(state);
  const rounds = [...state.earlier, { build, review }];
  const canGoOn = hasFinished(review) && rounds.length < MAX_ROUNDS;
  if (overtakenBy) return canGoOn ? submit(rounds, overtakenBy, brief) : finish(state, brief);

  // A reviewer who mended the work in its own checkout has passed something other than the builder's commit.
  const edited = review.commit !== build.commit;
  if (canRemind(review) && (verdict === null || (verdict === 'pass' && edited))) {
    const text = message('review/remind', brief, { edited });
    return {
      state: { ...state, review: reminded(review) },
      effects: [direct(review.handle, text, edited ? build.commit : undefined)],
    };
  }

  if (verdict !== 'fail' || !canGoOn) return finish(state, brief);
  const text = message('review/revise', brief, { exhibits: signedExhibits([{ ...review, patch: '' }]) });
  return {
    state: { earlier: rounds, build: atWork(brief.head, brief), review: null, overtakenBy: null },
    effects: [{ type: 'direct', handle: brief.head, from: review.handle, text }],
  };
}

function overtake(state: State, event: Reported): State {
  const isNewer = event.commit !== state.build.commit;
  return { ...state, overtakenBy: isNewer ? hear(state.build, event) : null };
}

function entriesOf(round: Round, index: number): Entry[] {
  const { build, review } = round;
  const built = entryOf(build, `Build ${index + 1}`);
  if (!review) return [built];
  const verdict = verdictOf(round);
  const outcome = { pass: ': passed', fail: ': changes requested', none: ': verdict not stated' }[
    verdict ?? 'none'
  ];
  const label = `Review of ${build.commit.slice(0, 7)}${hasFinished(review) ? outcome : ''}`;
  return [built, entryOf(review, label, verdict === 'pass')];
}

const awaitsCheck = ({ build, review, check }: State): boolean => hasFinished(build) && !review && !check;

function phaseOf(state: State): string {
  const round = `Round ${state.earlier.length + 1} of at most ${MAX_ROUNDS}`;
  if (isWorking(state.build)) return `${round}: building`;
  if (awaitsCheck(state)) return `${round}: with the referee`;
  if (state.review && isWorking(state.review)) return `${round}: in review`;
  return vetoOf(state) ?? 'Passed review';
}

/** A builder and a reviewer. The result is vetoed unless the reviewer passed that very commit. */
export const review: Pattern<State> = {
  followUp: 'review',
  readsPatches: true,
  vetoUntilFinished: 'The reviewer has not passed this work.',

  start: (brief) => ({
    state: { earlier: [], build: atWork(brief.head, brief), review: null, overtakenBy: null },
    effects: [
      {
        type: 'hire',
        handle: brief.head,
        role: 'builder',
        kit: 'worker',
        text: message('review/build', brief),
      },
    ],
  }),

  react(state, event, brief) {
    if (event.type === 'checked' && awaitsCheck(state)) return hearCheck(state, event, brief);
    if (event.type !== 'reported') return { state, effects: [] };
    if (awaits([state.build], event.handle)) return submit(state.earlier, hear(state.build, event), brief);
    const { review } = state;
    const isUnderWay = awaitsCheck(state) || (review && isWorking(review));
    if (isUnderWay && event.handle === brief.head) return { state: overtake(state, event), effects: [] };
    if (!review || !isWorking(review)) return { state, effects: [] };
    return hearReview(state, hear(review, event), brief);
  },

  board: (state) => ({ phase: phaseOf(state), entries: [...state.earlier, state].flatMap(entriesOf) }),
};
