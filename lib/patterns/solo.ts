import { formatMoney, type Money } from '@/lib/core/money';
import { clip, oneLine } from '@/lib/core/text';
import type { Shape } from '@/lib/core/words';
import { labelOf } from '@/lib/planner/wording';
import { failureFor } from '@/lib/supervisor/assignments/repairs';
import type { Brief, Checked, Effect, Measured, Pattern, Reported, Step } from '@/lib/supervisor/pattern';
import { canProve } from '@/lib/verify/verdict';
import { listNames } from '@/lib/workspace/names';
import { type Entry, message } from './members';

interface State {
  /** What each rung cost, for those that are over. */
  failedCosts: Money[];
  /** By rung: why it is over, and for failed work, what the next is told of it. */
  endings?: { why: string; tried?: string }[];
  /** The report that the referee is checking, or that waits for the owner. */
  claim: Reported | null;
  passed: boolean;
  /** The verdict on this rung's work, when that is neither a pass nor a fail. */
  undecided?: string;
}

type Ending = NonNullable<State['endings']>[number];

const REPORT_LENGTH = 3000;

/** A referee that passed before the work cannot tell a rung that did it from one that did nothing. */
const rungsOf = ({ ladder, shape, referee }: Brief): Shape[] =>
  canProve(referee?.before) && ladder.length > 0 ? ladder : [shape];

const nextRung = ({ failedCosts }: State, brief: Brief): Shape | undefined =>
  rungsOf(brief)[failedCosts.length + 1];

/** A rung whose model never got to try says nothing of how hard the task is. */
function attemptOf({ failedCosts, endings = [] }: State, spent: Money, brief: Brief): Measured {
  const rungs = rungsOf(brief);
  return {
    shape: rungs[failedCosts.length] ?? brief.shape,
    cost: spent - failedCosts.reduce((sum, each) => sum + each, 0),
    failedRungs: rungs
      .slice(0, failedCosts.length)
      .filter((_, rung) => !endings[rung] || endings[rung].tried),
  };
}

function endRung(state: State, { spent }: Reported, ending: Ending, brief: Brief): State {
  const { failedCosts, endings = [] } = state;
  return {
    failedCosts: [...failedCosts, attemptOf(state, spent, brief).cost],
    endings: Object.assign([...endings], { [failedCosts.length]: ending }),
    claim: null,
    passed: false,
  };
}

function climb(before: State, claim: Reported, next: Shape, ending: Ending, brief: Brief): Step<State> {
  const { shape } = attemptOf(before, claim.spent, brief);
  const state = endRung(before, claim, ending, brief);
  const tried = state.endings?.flatMap((each) => each?.tried ?? []);
  return {
    state,
    effects: [
      {
        type: 'note',
        text: `${labelOf(next, brief)} takes over from ${labelOf(shape, brief)}. ${ending.why}`,
      },
      {
        type: 'restart',
        handle: brief.head,
        model: next.model,
        text: message('solo/task', brief, { tried }),
      },
    ],
  };
}

const accountOf = ({ report }: Reported, brief: Brief, values: object): string =>
  message('solo/tried', brief, { report: clip(report, REPORT_LENGTH), ...values });

function hearReport(state: State, claim: Reported, brief: Brief): Step<State> {
  const { ending, report, commit, handle } = claim;
  const next = nextRung(state, brief);
  if (ending === 'finished' && brief.referee)
    return { state: { ...state, claim }, effects: [{ type: 'check', handle, commit }] };
  // A refusal or a provider's fault is no failure of the model's work, so it makes no row.
  if (ending === 'failed' && next) return climb(state, claim, next, { why: oneLine(report, 300) }, brief);
  return { state, effects: [{ type: 'finish', ending, report, commit }] };
}

function hearCheck(state: State, claim: Reported, event: Checked, brief: Brief): Step<State> {
  const { handle, check, verdict, canRepair } = event;
  if (canRepair)
    return {
      state: { ...state, claim: null },
      effects: [{ type: 'repair', handle, check, report: claim.report }],
    };
  const attempt = attemptOf(state, claim.spent, brief);
  const finish: Effect = {
    type: 'finish',
    ending: 'finished',
    report: claim.report,
    commit: claim.commit,
    check,
    attempt,
  };
  if (verdict.result === 'pass') return { state: { ...state, claim: null, passed: true }, effects: [finish] };
  if (verdict.result !== 'fail') return { state: { ...state, undecided: verdict.reason }, effects: [finish] };

  const tried = accountOf(claim, brief, {
    changed: listNames(check.changed ?? []),
    failure: failureFor(brief, check),
  });
  const ending = { why: verdict.reason, tried };
  const next = nextRung(state, brief);
  if (!next) return { state: endRung(state, claim, ending, brief), effects: [finish] };
  const step = climb(state, claim, next, ending, brief);
  return { ...step, effects: [{ type: 'record', ...attempt, success: false }, ...step.effects] };
}

function entryAt(rung: number, state: State): Pick<Entry, 'text' | 'mark'> {
  const { failedCosts, endings, claim, passed, undecided } = state;
  const cost = failedCosts[rung];
  if (cost !== undefined)
    return {
      text: `${endings?.[rung]?.why ?? 'Failed the referee.'} It cost ${formatMoney(cost)}.`,
      mark: 'out',
    };
  if (rung > failedCosts.length)
    return passed
      ? { text: 'Not needed.', mark: 'out' }
      : { text: 'Only if the rung before fails.', mark: 'pending' };
  if (passed) return { text: 'The referee passed its work.', mark: 'chosen' };
  if (undecided) return { text: undecided, mark: 'done' };
  return { text: claim ? 'The referee is checking its work.' : 'At work.', mark: 'pending' };
}

/**
 * One agent. With a referee it is a ladder: a model may repair what the check finds, and only once it has failed to
 * does a stronger one start afresh, told what was tried.
 */
export const solo: Pattern<State> = {
  followUp: 'solo',
  nextModel: (state, brief) => nextRung(state, brief)?.model,

  start: (brief) => ({
    state: { failedCosts: [], claim: null, passed: false },
    effects: [
      { type: 'hire', handle: brief.head, role: 'worker', kit: 'worker', text: message('solo/task', brief) },
    ],
  }),

  react(state, event, brief) {
    const [{ claim }, next] = [state, nextRung(state, brief)];
    if (event.type === 'reported') return hearReport(state, event, brief);
    if (event.type === 'checked' && claim) return hearCheck(state, claim, event, brief);
    if (event.type !== 'rejected' || !claim || !next) return { state, effects: [] };
    const tried = accountOf(claim, brief, { rejection: event });
    return climb(state, claim, next, { why: 'You found its changes to the checks wrong.', tried }, brief);
  },

  board(state, brief) {
    const rungs = rungsOf(brief);
    if (rungs.length === 1) return null;
    const at = state.failedCosts.length;
    return {
      phase: at < rungs.length ? `Ladder, rung ${at + 1} of ${rungs.length}` : 'Every rung failed',
      entries: rungs.map((shape, rung) => ({
        handle: brief.head,
        label: `Rung ${rung + 1}: ${labelOf(shape, brief)}`,
        ...entryAt(rung, state),
      })),
    };
  },
};
