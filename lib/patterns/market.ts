import type { Brief, Checked, Effect, Pattern, Reported, Step } from '@/lib/supervisor/pattern';
import { canProve } from '@/lib/verify/verdict';
import { anonymousExhibits } from './exhibits';
import {
  awaitsCheck,
  closeMarket,
  type Entrant,
  finalists,
  isOpen,
  judgesPicks,
  type Market,
  marketBoard,
  settlesIt,
} from './market-result';
import {
  atWork,
  awaits,
  canRemind,
  cheapestChange,
  direct,
  hasFinished,
  hear,
  hearAmong,
  hireAll,
  hireIdleHead,
  isWorking,
  type Member,
  message,
  reminded,
  seat,
} from './members';

/** Once nothing is outstanding: calls the judge if one is due, and otherwise closes. */
function advance(state: Market, effects: Effect[], brief: Brief): Step<Market> {
  if (isOpen(state, brief)) return { state, effects };
  const entries = state.entrants.filter(hasFinished);
  if (brief.referee || state.judge || entries.length === 0) {
    return { state, effects: [...effects, closeMarket(state, brief)] };
  }
  const judge = atWork(`${brief.head}.judge`, brief);
  const text = message('market/judge', brief, { judge: brief.judge, exhibits: anonymousExhibits(entries) });
  const hire: Effect = { type: 'hire', handle: judge.handle, role: 'judge', kit: 'none', text };
  return { state: { ...state, judge }, effects: [...effects, hire] };
}

function hearEntry(state: Market, event: Reported, brief: Brief): Step<Market> {
  const { handle, commit, ending } = event;
  const effects: Effect[] = brief.referee && ending === 'finished' ? [{ type: 'check', handle, commit }] : [];
  return advance({ ...state, entrants: hearAmong(state.entrants, event) }, effects, brief);
}

/**
 * The first entrant is the control. It is chosen before any result and never stopped, so its attempt is a
 * fair sample of solo work, which a winner's or a survivor's would not be.
 */
function hearCheck(state: Market, checked: Entrant, event: Checked, brief: Brief): Step<Market> {
  const { handle, check, verdict, canRepair } = event;
  const replace = (changes: Partial<Entrant>) =>
    state.entrants.map((entrant) => (entrant === checked ? { ...entrant, ...changes } : entrant));
  const isControl = checked === state.entrants[0];
  const wasSettled = state.entrants.some((entrant) => settlesIt(entrant, brief));
  if (canRepair && (isControl || !wasSettled))
    return {
      state: { ...state, entrants: replace({ status: 'working' }) },
      effects: [{ type: 'repair', handle, check }],
    };

  const entrants = replace({ check });
  const [, ...rivals] = entrants;
  const effects: Effect[] = [];
  const isDecided = verdict.result === 'pass' || verdict.result === 'fail';
  if (isControl && isDecided && canProve(brief.referee?.before)) {
    const shape = { pattern: 'solo', model: brief.shape.model, width: 1 } as const;
    effects.push({
      type: 'record',
      shape,
      success: verdict.result === 'pass',
      cost: checked.spent,
      failedRungs: [],
    });
  }
  if (!wasSettled && entrants.some((entrant) => settlesIt(entrant, brief))) {
    const reason = 'Another entry passed the referee.';
    effects.push(
      ...rivals.filter(isWorking).map(({ handle }) => ({ type: 'stop', handle, reason }) as const),
    );
  }
  return advance({ ...state, entrants }, effects, brief);
}

function hearVerdict(before: Market, judge: Member, brief: Brief): Step<Market> {
  const state = { ...before, judge };
  if (judgesPicks(state) || !canRemind(judge)) return advance(state, [], brief);
  return {
    state: { ...state, judge: reminded(judge) },
    effects: [direct(judge.handle, message('market/remind', brief))],
  };
}

/** Entrants work apart, and a referee that was signed before the work decides. Ties go to the cheaper. */
export const market: Pattern<Market> = {
  followUp: 'solo',
  readsPatches: true,
  finishedWork: (state, brief) => cheapestChange(finalists(state, brief)) ?? cheapestChange(state.entrants),

  start(brief) {
    const { referee, judge, shape } = brief;
    const entrants = seat(brief, 'entrant', referee || judge ? shape.width : 0);
    const text = message('market/enter', brief, { judge: !referee && judge });
    const hires = hireAll(entrants, 'entrant', 'blind', text);
    const state = { entrants: entrants.map((entrant) => ({ ...entrant, check: null })), judge: null };
    return advance(state, [hireIdleHead(brief), ...hires], brief);
  },

  react(state, event, brief) {
    if (event.type !== 'reported' && event.type !== 'checked') return { state, effects: [] };
    const { entrants, judge } = state;
    if (event.type === 'checked') {
      const checked = entrants.find(
        (entrant) => entrant.handle === event.handle && awaitsCheck(entrant, brief),
      );
      return checked ? hearCheck(state, checked, event, brief) : { state, effects: [] };
    }
    if (awaits(entrants, event.handle)) return hearEntry(state, event, brief);
    if (judge && awaits([judge], event.handle)) return hearVerdict(state, hear(judge, event), brief);
    return { state, effects: [] };
  },

  board: marketBoard,
};
