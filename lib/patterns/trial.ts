import { matchFor } from '@/lib/calibration/challenger';
import { digestOf } from '@/lib/core/digest';
import { formatMoney, formatUsd } from '@/lib/core/money';
import { clip } from '@/lib/core/text';
import type { Shape } from '@/lib/core/words';
import { nameShape } from '@/lib/planner/wording';
import type { Terms } from '@/lib/supervisor/delegation';
import type { Brief, Effect, JobContext, Pattern, PatternEvent, Step } from '@/lib/supervisor/pattern';
import { type Entry, hireIdleHead } from './members';

type Returned = Extract<PatternEvent, { type: 'returned' }>;
type Ladder = [Shape, ...Shape[]];

interface Side {
  handle: string;
  ladder: Ladder;
  result: Returned | null;
}
type Done = Side & { result: Returned };

export interface TrialState {
  /** The planned one first. */
  sides: Side[];
  /** The handle of the side whose work was kept. */
  kept: string | null;
}

const PATCH_LENGTH = 100_000;
const BOTH = 'Both';
const NEITHER = 'Neither';
const LETTERS = ['A', 'B'];

const nameOf = (ladder: Shape[]): string => ladder.map((shape) => nameShape(shape)).join(', then ');
const isDone = (side: Side): side is Done => side.result !== null;
const isStanding = ({ result }: Done) => result.ending === 'finished' && result.outcome !== 'fail';
const cheapest = (sides: Done[]) => sides.toSorted((a, b) => a.result.cost - b.result.cost)[0];

/** In an order that the owner cannot work out, and that a pure reducer can repeat. */
const shuffled = (sides: Done[]): Done[] =>
  sides.toSorted((a, b) => digestOf(a.result).localeCompare(digestOf(b.result)));

const attemptOf = ({ ladder: [shape], result }: Done) => ({ shape, cost: result.cost, failedRungs: [] });

function keep(state: TrialState, side: Done, why: string, more: Partial<Returned> = {}): Step<TrialState> {
  const { ending, report, commit, check, attempt, outcome } = { ...side.result, attempt: null, ...more };
  const costs = state.sides.map(
    ({ ladder, result }) => `${nameOf(ladder)} cost ${formatMoney(result?.cost ?? 0)}`,
  );
  const summary = `Trial: ${why} This is the work of ${nameOf(side.ladder)}. In all, ${costs.join(', and ')}.`;
  const judged = more.outcome && outcome ? { outcome } : {};
  return {
    state: { ...state, kept: side.handle },
    effects: [
      { type: 'finish', ending, report: `${report}\n\n${summary}`, commit, check, attempt, ...judged },
    ],
  };
}

function compare(state: TrialState, sides: Done[], first: Done): Step<TrialState> {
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

const askOwner = (sides: Done[], patches: string[]): Effect => ({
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

function judge(state: TrialState, sides: Done[], first: Done, choice: string | null): Step<TrialState> {
  const good = shuffled(sides).filter((_, at) => choice === BOTH || choice === LETTERS[at]);
  const best = cheapest(good);
  const key = shuffled(sides).map(({ ladder }, at) => `${LETTERS[at]} was ${nameOf(ladder)}`);
  const verdict = best
    ? { outcome: 'pass' as const }
    : { outcome: 'fail' as const, ending: 'failed' as const };
  const kept = best ?? first;
  const step = keep(state, kept, `you chose “${choice}”. ${key.join(', and ')}.`, {
    ...verdict,
    attempt: attemptOf(kept),
  });
  // After the finish, whose own row for the kept side would name a referee as its anchor.
  const rows = sides.map(
    (side): Effect => ({ type: 'record', ...attemptOf(side), success: good.includes(side), anchor: 'owner' }),
  );
  return { ...step, effects: [...step.effects, ...rows] };
}

const patches = (commits: string[], { files, brief }: JobContext) =>
  Promise.all(
    commits.map(async (commit) => clip((await files.diff(brief.base, commit)).patch, PATCH_LENGTH)),
  );

/** Gives one need to the planned shape and to a challenger, records both, and keeps the better result. */
export const trial: Pattern<TrialState> = {
  followUp: 'solo',
  jobs: { patches },

  offer({ plan, referee }) {
    const match = matchFor(plan, { canRunMarket: referee === 'fails' });
    if (!match) return null;
    const { planned, added, extraUsd } = match;
    const judged = referee === 'fails' ? 'The referee decides' : 'You judge the two results blind';
    return {
      label: `Also try ${nameOf(added.ladder)}`,
      text: `The planner is not sure which is better. A trial gives the need to both, for about ${formatUsd(added.expectedCostUsd)} more. ${judged}, the better is kept, and both are recorded.`,
      extraUsd,
      options: [planned, added.ladder],
    };
  },

  start(brief: Brief) {
    const { head, task, notes, base } = brief;
    const sides = (brief.options as Ladder[]).map((ladder, at) => ({
      handle: `${head}.side${at + 1}`,
      ladder,
      result: null,
    }));
    const job = { task, notes, base, start: base, referee: null, inherits: true } as const;
    const attempts = sides.map(({ handle, ladder }): Effect & Terms => ({
      type: 'delegate',
      handle,
      ladder,
      ...job,
    }));
    return { state: { sides, kept: null }, effects: [hireIdleHead(brief), ...attempts] };
  },

  react(before, event) {
    const heard = (side: Side) =>
      event.type === 'returned' && event.handle === side.handle ? { ...side, result: event } : side;
    const state = { ...before, sides: before.sides.map(heard) };
    const { sides } = state;
    if (!sides.every(isDone) || !sides[0]) return { state, effects: [] };
    if (event.type === 'returned') return compare(state, sides, sides[0]);
    if (event.type === 'done') return { state, effects: [askOwner(sides, event.output as string[])] };
    if (event.type !== 'answered') return { state, effects: [] };
    return event.approved
      ? judge(state, sides, sides[0], event.text)
      : keep(state, sides[0], 'you gave no verdict.');
  },

  board({ sides, kept }) {
    const entries = sides.map(
      ({ handle, ladder, result }): Entry => ({
        handle,
        label: nameOf(ladder),
        text: kept ? (result?.report ?? '') : result ? 'Done.' : 'At work.',
        mark: handle === kept ? 'chosen' : result ? 'done' : 'pending',
      }),
    );
    return {
      phase: kept
        ? 'The trial is decided'
        : sides.every(isDone)
          ? 'Waiting for your verdict'
          : 'Both are at work',
      entries,
    };
  },
};
