import { formatMoney, type Money } from '@/lib/core/money';
import { prompt } from '@/lib/core/prompt';
import type { Shape } from '@/lib/core/words';
import { labelOf } from '@/lib/planner/wording';
import type { Brief, Effect, Pattern, Reported, Step } from '@/lib/supervisor/pattern';
import type { Check } from '@/lib/workspace/types';

interface State {
  /** What each rung cost, for those that the referee has failed. */
  failedCosts: Money[];
  /** The report that the referee is checking, or has checked last. */
  claim: Reported | null;
  passed: boolean;
}

/** A referee that passed before the work cannot tell a rung that did it from one that did nothing. */
const rungsOf = ({ ladder, shape, referee }: Brief): Shape[] =>
  referee?.before.result === 'fail' && ladder.length > 0 ? ladder : [shape];

/** The first message of an agent that works alone, or that leads. */
export const taskMessage = ({ task, notes, referee }: Brief, more: object = {}): string =>
  prompt('patterns/solo/task', { task, notes, referee, ...more });

function judge({ failedCosts }: State, claim: Reported, check: Check, brief: Brief): Step<State> {
  const rungs = rungsOf(brief);
  const [shape = brief.shape, next] = rungs.slice(failedCosts.length);
  const cost = claim.spent - failedCosts.reduce((sum, each) => sum + each, 0);
  const attempt = { shape, cost, failedRungs: rungs.slice(0, failedCosts.length) };
  const passed = check.result === 'pass';
  const state = { failedCosts: passed ? failedCosts : [...failedCosts, cost], claim: null, passed };
  if (passed || !next) {
    return {
      state,
      effects: [
        { type: 'finish', ending: 'finished', report: claim.report, commit: claim.commit, check, attempt },
      ],
    };
  }
  const effects: Effect[] = [
    { type: 'record', ...attempt, success: false },
    {
      type: 'note',
      text: `The referee failed the work of ${labelOf(shape, brief)}, so ${labelOf(next, brief)} starts afresh.`,
    },
    { type: 'restart', handle: brief.head, model: next.model, text: taskMessage(brief) },
  ];
  return { state, effects };
}

/** One agent. With a referee it is a ladder: each stronger model starts afresh, only when the one before has failed. */
export const solo: Pattern<State> = {
  followUp: 'solo',

  start: (brief) => ({
    state: { failedCosts: [], claim: null, passed: false },
    effects: [{ type: 'hire', handle: brief.head, role: 'worker', kit: 'worker', text: taskMessage(brief) }],
  }),

  react(state, event, brief) {
    if (event.type === 'checked')
      return state.claim ? judge(state, state.claim, event.check, brief) : { state, effects: [] };
    if (event.type !== 'reported') return { state, effects: [] };
    const { ending, report, commit, handle } = event;
    if (ending === 'finished' && brief.referee) {
      return { state: { ...state, claim: event }, effects: [{ type: 'check', handle, commit }] };
    }
    return { state, effects: [{ type: 'finish', ending, report, commit }] };
  },

  board({ failedCosts, claim, passed }, brief) {
    const rungs = rungsOf(brief);
    if (rungs.length === 1) return null;
    const at = failedCosts.length;
    const now = passed
      ? 'The referee passed its work.'
      : claim
        ? 'The referee is checking its work.'
        : 'At work.';
    const entries = rungs.map((shape, rung) => {
      const failedCost = failedCosts[rung];
      const entry = { handle: brief.head, label: `Rung ${rung + 1}: ${labelOf(shape, brief)}` };
      if (failedCost !== undefined)
        return {
          ...entry,
          text: `Failed the referee, for ${formatMoney(failedCost)}.`,
          mark: 'out' as const,
        };
      if (rung === at)
        return { ...entry, text: now, mark: passed ? ('chosen' as const) : ('pending' as const) };
      return {
        ...entry,
        text: passed ? 'Not needed.' : 'Only if the rung before fails.',
        mark: passed ? ('out' as const) : ('pending' as const),
      };
    });
    return {
      phase: at < rungs.length ? `Ladder, rung ${at + 1} of ${rungs.length}` : 'Every rung failed',
      entries,
    };
  },
};
