import type { Pattern } from '@/lib/supervisor/pattern';
import { decisionEntry, hearDecision } from './decision';
import { signedExhibits } from './exhibits';
import {
  atWork,
  awaits,
  direct,
  entryOf,
  fullReport,
  hasFinished,
  hearAmong,
  hireAll,
  isWorking,
  type Member,
  message,
  seat,
} from './members';
import { labelled, NEGATION, sentences } from './reading';

interface State {
  advisers: Member[];
  /** Null until the advice is in. */
  leader: Member | null;
}

const TAKING = /\b(?:took|tak(?:e|en|ing)|follow(?:ed|ing)?|adopt(?:ed)?|chose|used|went with)\b/i;
const ADVISER = /advis[eo]rs? ?#?\d+(?:(?:,| and|, and) \d+)*/gi;
/** Where a claim turns to its reasons, or to the advice that was left. */
const CLAIM_END =
  /\b(?:but|because|over|rather than|instead of|rejected|ignored)\b|(?:,| and) not\b|[;(]|\. | — /i;

/** The numbers of the advisers whose advice a decision says it took. Null when it does not say. */
export function readAdviceTaken(report: string): number[] | null {
  const declared = labelled(report, /advice(?: taken| I took)?/).at(-1);
  const claims = declared
    ? [declared.replace(/^(?=\d)/, 'adviser')]
    : sentences(report).filter((sentence) => TAKING.test(sentence) && /advice|advis[eo]r/i.test(sentence));
  if (claims.length === 0) return null;
  const taken = claims
    .map((claim) => claim.split(CLAIM_END)[0] ?? '')
    .filter((claim) => !NEGATION.test(claim));
  return (taken.join('\n').match(ADVISER)?.join().match(/\d+/g) ?? []).map(Number);
}

function phaseOf({ advisers, leader }: State): string {
  if (!leader) return 'Advisers work blind';
  if (isWorking(leader)) return 'The leader decides';
  if (!hasFinished(leader)) return 'No decision';
  if (!advisers.some(hasFinished)) return 'Decided without advice';
  return readAdviceTaken(fullReport(leader)) ? 'Decided' : 'Decided; which advice was taken was not stated';
}

/** Advisers work blind to each other. The leader alone decides, and says which advice it took. */
export const ceo: Pattern<State> = {
  followUp: 'solo',
  readsPatches: true,

  start(brief) {
    const advisers = seat(brief, 'adviser', brief.shape.width - 1);
    const text = message('ceo/advise', brief);
    return {
      state: { advisers, leader: null },
      effects: [
        { type: 'hire', handle: brief.head, role: 'leader', kit: 'worker', text: '' },
        ...hireAll(advisers, 'adviser', 'blind', text),
      ],
    };
  },

  react(state, event, brief) {
    if (event.type !== 'reported') return { state, effects: [] };

    if (awaits(state.advisers, event.handle)) {
      const advisers = hearAmong(state.advisers, event);
      if (advisers.some(isWorking)) return { state: { advisers, leader: null }, effects: [] };
      const advice = signedExhibits(advisers.filter(hasFinished));
      const text = message(advice.length > 0 ? 'ceo/decide' : 'ceo/decide-alone', brief, {
        exhibits: advice,
      });
      return { state: { advisers, leader: atWork(brief.head, brief) }, effects: [direct(brief.head, text)] };
    }

    if (!state.leader || !awaits([state.leader], event.handle)) return { state, effects: [] };
    const { state: leader, effects } = hearDecision(state.leader, event, {
      isMet: (report) => !state.advisers.some(hasFinished) || readAdviceTaken(report) !== null,
      reminder: message('ceo/remind', brief),
    });
    return { state: { ...state, leader }, effects };
  },

  board(state) {
    const { advisers, leader } = state;
    const taken = (leader && hasFinished(leader) && readAdviceTaken(fullReport(leader))) || [];
    const advice = advisers.map((adviser, index) => {
      const wasTaken = taken.includes(index + 1);
      return entryOf(adviser, wasTaken ? 'Advice taken' : 'Advice', wasTaken);
    });
    return { phase: phaseOf(state), entries: leader ? [...advice, decisionEntry(leader)] : advice };
  },
};
