import { digestOf } from '@/lib/core/digest';
import { formatMoney } from '@/lib/core/money';
import type { Shape } from '@/lib/core/words';
import { type Labelled, labelOf, nameShape } from '@/lib/planner/wording';
import type { Effect, PatternEvent, Result, Step } from '@/lib/supervisor/pattern';

// Which of a trial's two results is kept: by the referee's word, or else by the owner's.

type Returned = Extract<PatternEvent, { type: 'returned' }>;
export type Ladder = [Shape, ...Shape[]];

export interface Side {
  handle: string;
  ladder: Ladder;
  name: string;
  result: Returned | null;
}
type Done = Side & { result: Returned };

export interface TrialState {
  /** The planned one first. */
  sides: Side[];
  /** The handle of the side whose work was kept. */
  kept: string | null;
}

const BOTH = 'Both';
const NEITHER = 'Neither';
const LETTERS = ['A', 'B'];

export const nameOf = (ladder: Shape[], labels: Labelled): string =>
  ladder.map((shape) => nameShape(shape, labelOf(shape, labels))).join(', then ');
export const isDone = (side: Side): side is Done => side.result !== null;
const isStanding = ({ result }: Done) => result.ending === 'finished' && result.outcome !== 'fail';
const cheapest = (sides: Done[]) => sides.toSorted((a, b) => a.result.cost - b.result.cost)[0];

/** In an order that the owner cannot work out, and that a pure reducer can repeat. */
const shuffled = (sides: Done[]): Done[] =>
  sides.toSorted((a, b) => digestOf(a.result).localeCompare(digestOf(b.result)));

const attemptOf = ({ ladder: [shape], result }: Done) => ({ shape, cost: result.cost, failedRungs: [] });

/** A side that a referee judged has written its own row, so the trial as a whole makes none. */
export function keep(
  state: TrialState,
  side: Done,
  why: string,
  verdict: Partial<Result> = {},
): Step<TrialState> {
  const { ending, report, commit, check } = side.result;
  const costs = state.sides.map(({ name, result }) => `${name} cost ${formatMoney(result?.cost ?? 0)}`);
  const summary = `Trial: ${why} This is the work of ${side.name}. In all, ${costs.join(', and ')}.`;
  return {
    state: { ...state, kept: side.handle },
    effects: [
      { type: 'finish', ending, report: `${report}\n\n${summary}`, commit, check, attempt: null, ...verdict },
    ],
  };
}

export function compare(state: TrialState, sides: Done[], first: Done): Step<TrialState> {
  const passed = sides.filter(({ result }) => result.outcome === 'pass');
  const standing = sides.filter(isStanding);
  const best = cheapest(passed);
  if (best)
    return keep(state, best, passed.length > 1 ? 'both passed, so the cheaper is kept.' : 'one passed.');
  if (standing.length < 2)
    return keep(state, standing[0] ?? first, `${standing[0] ? 'only one' : 'neither'} came through.`);
  const input = shuffled(sides).map(({ result }) => result.commit);
  return { state, effects: [{ type: 'job', job: 'patches', input }] };
}

export const askOwner = (sides: Done[], patches: string[]): Effect => ({
  type: 'ask',
  key: 'trial',
  title: 'Two shapes have done the job. Which result will do?',
  recommendation: 'Judge the work alone. You are told which is which once you have answered.',
  text: 'Choosing one keeps it, and records the other as a failure. Deny to keep the planned shape’s work unjudged.',
  approveLabel: 'Record my verdict',
  choices: [
    ...shuffled(sides).map(({ result }, at) => ({
      label: LETTERS[at] ?? '',
      text: result.report,
      patch: patches[at],
    })),
    { label: BOTH, text: 'Both will do. The cheaper is kept.' },
    { label: NEITHER, text: 'Neither will do. Nothing is offered for merge.' },
  ],
});

export function judge(
  state: TrialState,
  sides: Done[],
  first: Done,
  choice: string | null,
): Step<TrialState> {
  const good = shuffled(sides).filter((_, at) => choice === BOTH || choice === LETTERS[at]);
  const best = cheapest(good);
  const key = shuffled(sides).map(({ name }, at) => `${LETTERS[at]} was ${name}`);
  const kept = best ?? first;
  const step = keep(state, kept, `you chose “${choice}”. ${key.join(', and ')}.`, {
    outcome: best ? 'pass' : 'fail',
    ending: best ? 'finished' : 'failed',
    attempt: attemptOf(kept),
  });
  // After the finish, whose own row for the kept side would name a referee as its anchor.
  const rows = sides.map(
    (side): Effect => ({ type: 'record', ...attemptOf(side), success: good.includes(side), anchor: 'owner' }),
  );
  return { ...step, effects: [...step.effects, ...rows] };
}
