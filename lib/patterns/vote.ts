import type { Brief, Effect, Pattern, Step } from '@/lib/supervisor/pattern';
import { anonymousExhibits, signedExhibits } from './exhibits';
import {
  atWork,
  awaits,
  canRemind,
  cheapestChange,
  direct,
  finishEmptyHanded,
  fullReport,
  hearAmong,
  hireAll,
  hireIdleHead,
  isWorking,
  message,
  reminded,
  seat,
} from './members';
import { leadOf, optionsOf, seatsToFill } from './poll';
import { NEGATION, sentences } from './reading';
import { countOf, electorate, hasJury, outcomeOf, type Rounds, readerOf, voteBoard } from './vote-count';

const ROUNDS = ['voters', 'jurors', 'debate'] as const;

const asksForDebate = ({ notes }: Brief): boolean =>
  sentences(notes).some((sentence) => {
    const [before, after] = sentence.split(/\bdebate\b/i);
    return after !== undefined && !NEGATION.test(before ?? '') && !/\b(?:without|skip|tie)\b/i.test(sentence);
  });

function addVoters(state: Rounds, count: number, brief: Brief): Step<Rounds> {
  const added = seat(brief, 'voter', count, state.voters.length);
  const text = message('vote/answer', brief);
  return {
    state: { ...state, voters: [...state.voters, ...added] },
    effects: hireAll(added, 'voter', 'blind', text),
  };
}

/** Authors would know their own work, so those who choose between options have written none. */
function addJurors(state: Rounds, count: number, brief: Brief): Step<Rounds> {
  const added = seat(brief, 'juror', count, state.jurors.length);
  const text = message('vote/choose', brief, { exhibits: anonymousExhibits(optionsOf(state.voters)) });
  return {
    state: { ...state, jurors: [...state.jurors, ...added] },
    effects: hireAll(added, 'juror', 'none', text),
  };
}

function finish(state: Rounds, brief: Brief): Effect {
  const outcome = outcomeOf(state);
  if (!outcome) return finishEmptyHanded(state.voters, 'No voter finished, so there was no vote.', brief);
  const { winner, summary } = outcome;
  // Nobody voted on files that were changed during the debate.
  const commit = state.debate.includes(winner) ? brief.base : winner.commit;
  return { type: 'finish', ending: 'finished', report: `${fullReport(winner)}\n\n${summary}.`, commit };
}

/** The blind ballots are in. They stand, unless a tie or the notes call for a jury or the one debate. */
function afterBlindBallots(state: Rounds, brief: Brief): Step<Rounds> {
  const counts = countOf(state);
  if (leadOf(counts) > 0 && !asksForDebate(brief)) return { state, effects: [finish(state, brief)] };

  const areAnswers = counts.length > 0 && state.voters.every((voter) => !voter.patch);
  if (!areAnswers && !hasJury(state)) {
    if (optionsOf(state.voters).length < 2) return { state, effects: [finish(state, brief)] };
    return addJurors(state, seatsToFill([], readerOf(state), brief.shape.width), brief);
  }

  const speakers = electorate(state).filter(readerOf(state));
  if (speakers.length < 2) return { state, effects: [finish(state, brief)] };
  const effects = speakers.map((speaker) => {
    const others = signedExhibits(speakers.filter((other) => other !== speaker));
    return direct(speaker.handle, message('vote/debate', brief, { exhibits: others, jury: hasJury(state) }));
  });
  return { state: { ...state, debate: speakers.map(({ handle }) => atWork(handle, brief)) }, effects };
}

function advance(state: Rounds, brief: Brief): Step<Rounds> {
  if (state.debate.length > 0)
    return { state, effects: state.debate.some(isWorking) ? [] : [finish(state, brief)] };
  const vacancies = seatsToFill(electorate(state), readerOf(state), brief.shape.width);
  if (vacancies > 0) return (hasJury(state) ? addJurors : addVoters)(state, vacancies, brief);
  return electorate(state).some(isWorking) ? { state, effects: [] } : afterBlindBallots(state, brief);
}

/** Blind ballots on finished options, counted by code, and no more of them than it takes to settle it. */
export const vote: Pattern<Rounds> = {
  followUp: 'solo',
  readsPatches: true,
  finishedWork: (rounds) =>
    cheapestChange([outcomeOf(rounds)?.winner ?? []].flat()) ?? cheapestChange(rounds.voters),

  start(brief) {
    const { state, effects } = advance({ voters: [], jurors: [], debate: [] }, brief);
    return { state, effects: [hireIdleHead(brief), ...effects] };
  },

  react(before, event, brief) {
    if (event.type !== 'reported') return { state: before, effects: [] };
    const round = ROUNDS.find((name) => awaits(before[name], event.handle));
    if (!round) return { state: before, effects: [] };

    const state = { ...before, [round]: hearAmong(before[round], event) };
    const read = readerOf(state);
    const silent = state[round].find((member) => canRemind(member) && !read(member));
    if (!silent) return advance(state, brief);
    return {
      state: {
        ...state,
        [round]: state[round].map((member) => (member === silent ? reminded(member) : member)),
      },
      effects: [direct(silent.handle, message('vote/remind', brief, { jury: hasJury(state) }))],
    };
  },

  board: voteBoard,
};
