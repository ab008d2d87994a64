import { matchFor } from '@/lib/calibration/challenger';
import { formatUsd } from '@/lib/core/money';
import { clip } from '@/lib/core/text';
import type { Terms } from '@/lib/supervisor/assignments/delegation';
import type { Brief, Effect, JobContext, Pattern } from '@/lib/supervisor/pattern';
import { type Entry, hireIdleHead } from './members';
import {
  askOwner,
  compare,
  isDone,
  judge,
  keep,
  type Ladder,
  nameOf,
  type Side,
  type TrialState,
} from './trial-verdict';

const PATCH_LENGTH = 100_000;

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
      label: `Also try ${nameOf(added.ladder, plan)}`,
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
      name: nameOf(ladder, brief),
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
      ({ handle, name, result }): Entry => ({
        handle,
        label: name,
        text: kept ? (result?.report ?? '') : result ? 'Done.' : 'At work.',
        mark: handle === kept ? 'chosen' : result ? 'done' : 'pending',
      }),
    );
    const undecided = sides.every(isDone) ? 'Waiting for your verdict' : 'Both are at work';
    return { phase: kept ? 'The trial is decided' : undecided, entries };
  },
};
