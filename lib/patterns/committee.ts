import type { Brief, Pattern, Reported, Step } from '@/lib/supervisor/pattern';
import { decisionEntry, hearDecision } from './decision';
import { exhibits, signedExhibits } from './exhibits';
import {
  atWork,
  awaits,
  direct,
  dismiss,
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
import { ownLines } from './reading';

interface State {
  /** The blind round, in which the chair takes part like anyone. */
  positions: Member[];
  /** Everyone but the chair, on reading the others' positions. */
  responses: Member[];
  chair: Member | null;
}

/** Code can tell that a decision takes up an objection, but not how well it answers it. */
const answersObjection = (report: string): boolean =>
  ownLines(report).some((line) => /\b(?:objections?|counter-?arguments?)\b/i.test(line));

const othersThan = (handle: string, members: Member[]): Member[] =>
  members.filter((member) => member.handle !== handle && hasFinished(member));

function askChair(state: State, brief: Brief): Step<State> {
  const positions = othersThan(brief.head, state.positions);
  const heard = [...positions, ...state.responses.filter(hasFinished)];
  const shown = exhibits(
    heard,
    ({ handle }, index) => `${handle}, ${index < positions.length ? 'position' : 'response'}`,
  );
  const text = message(heard.length > 0 ? 'committee/decide' : 'committee/decide-alone', brief, {
    exhibits: shown,
  });
  return { state: { ...state, chair: atWork(brief.head, brief) }, effects: [direct(brief.head, text)] };
}

function hearPosition(state: State, event: Reported, brief: Brief): Step<State> {
  const positions = hearAmong(state.positions, event);
  const { handle, ending, report, commit } = event;
  if (handle === brief.head && ending !== 'finished') {
    return {
      state: { ...state, positions: dismiss(positions) },
      effects: [{ type: 'finish', ending, report, commit }],
    };
  }
  if (positions.some(isWorking)) return { state: { ...state, positions }, effects: [] };

  const responses = othersThan(brief.head, positions).map((member) => atWork(member.handle, brief));
  if (responses.length === 0) return askChair({ ...state, positions }, brief);
  const effects = responses.map((member) => {
    const others = signedExhibits(othersThan(member.handle, positions));
    return direct(member.handle, message('committee/deliberate', brief, { exhibits: others }));
  });
  return { state: { ...state, positions, responses }, effects };
}

function phaseOf({ positions, responses, chair }: State): string {
  if (positions.some(isWorking)) return 'Blind first round';
  if (responses.some(isWorking)) return 'Deliberation';
  if (chair && isWorking(chair)) return 'The chair decides';
  if (!chair || !hasFinished(chair)) return 'No decision';
  if (responses.length === 0) return 'Decided by the chair alone';
  return answersObjection(fullReport(chair))
    ? 'Decided'
    : 'Decided; an answer to the strongest objection was not stated';
}

/** A blind first round, then one of deliberation. The chair decides, and answers the strongest objection. */
export const committee: Pattern<State> = {
  followUp: 'solo',
  readsPatches: true,

  start(brief) {
    const members = seat(brief, 'member', brief.shape.width - 1);
    const text = message('committee/position', brief);
    return {
      state: { positions: [atWork(brief.head, brief), ...members], responses: [], chair: null },
      effects: [
        { type: 'hire', handle: brief.head, role: 'chair', kit: 'worker', text },
        ...hireAll(members, 'member', 'blind', text),
      ],
    };
  },

  react(state, event, brief) {
    if (event.type !== 'reported') return { state, effects: [] };
    if (awaits(state.positions, event.handle)) return hearPosition(state, event, brief);

    if (awaits(state.responses, event.handle)) {
      const next = { ...state, responses: hearAmong(state.responses, event) };
      return next.responses.some(isWorking) ? { state: next, effects: [] } : askChair(next, brief);
    }

    if (!state.chair || !awaits([state.chair], event.handle)) return { state, effects: [] };
    const { state: chair, effects } = hearDecision(state.chair, event, {
      isMet: (report) => state.responses.length === 0 || answersObjection(report),
      reminder: message('committee/remind', brief),
    });
    return { state: { ...state, chair }, effects };
  },

  board: (state) => ({
    phase: phaseOf(state),
    entries: [
      ...state.positions.map((member) => entryOf(member, 'Position')),
      ...state.responses.map((member) => entryOf(member, 'Response')),
      ...(state.chair ? [decisionEntry(state.chair)] : []),
    ],
  }),
};
