import { plural } from '@/lib/core/text';
import type { Board } from '@/lib/supervisor/pattern';
import { cheapest, type Entry, entryOf, hasFinished, isWorking, type Member } from './members';
import {
  answerOf,
  type BallotReader,
  type Count,
  leadOf,
  letterBallot,
  optionsOf,
  pickAmong,
  tally,
  workOf,
} from './poll';

/** A vote's rounds, in order. One that has not been called is empty. */
export interface Rounds {
  /** Each does the need alone, and backs its own work. */
  voters: Member[];
  /** Fresh members, who choose between work that could not be counted by agreement. */
  jurors: Member[];
  /** The second turns of those who cast the blind ballots. */
  debate: Member[];
}

export const hasJury = ({ jurors }: Rounds): boolean => jurors.length > 0;
export const electorate = (rounds: Rounds): Member[] => (hasJury(rounds) ? rounds.jurors : rounds.voters);

export function readerOf(rounds: Rounds): BallotReader {
  if (hasJury(rounds)) return pickAmong(optionsOf(rounds.voters));
  return rounds.debate.length > 0 ? answerOf : workOf;
}

/** A blind ballot stands unless its owner cast another in the debate. */
export function countOf(rounds: Rounds): Count[] {
  const read = readerOf(rounds);
  const latest = (blind: Member) =>
    rounds.debate.find((second) => second.handle === blind.handle && read(second)) ?? blind;
  return tally(electorate(rounds).map(latest), read);
}

function authorOf(rounds: Rounds, { key, backers }: Count): Member | undefined {
  return hasJury(rounds)
    ? optionsOf(rounds.voters).find((_, index) => letterBallot(index).key === key)
    : (rounds.voters.find((voter) => workOf(voter)?.key === key) ?? backers[0]);
}

/** Whose work is the result, and in a sentence why. Null when nobody finished. */
export function outcomeOf(rounds: Rounds): { winner: Member; summary: string } | null {
  const counts = countOf(rounds);
  const [first] = counts;
  const leaders = counts.filter(({ backers }) => backers.length === first?.backers.length);
  const authors = leaders.flatMap((count) => authorOf(rounds, count) ?? []);
  const winner = cheapest(first ? authors : rounds.voters.filter(hasFinished));
  if (!winner) return null;
  if (!first) return { winner, summary: 'No ballot was stated, so the cheapest work stands without a vote' };
  if (leadOf(counts) === 0)
    return { winner, summary: 'The vote tied, so the cheapest of the tied options stands' };
  const cast = plural(counts.flatMap(({ backers }) => backers).length, 'ballot');
  return { winner, summary: `${first.option} won with ${first.backers.length} of ${cast}` };
}

function ballotEntry(member: Member, read: BallotReader, noun: string, chosen = false): Entry {
  if (!hasFinished(member)) return entryOf(member, noun);
  return entryOf(member, `${noun}: ${read(member)?.option ?? 'not stated'}`, chosen);
}

function phaseOf({ voters, jurors, debate }: Rounds): string | null {
  if (voters.some(isWorking)) return 'Voters work blind';
  if (jurors.some(isWorking)) return 'Blind ballots on the finished options';
  return debate.some(isWorking) ? 'The one debate' : null;
}

export function voteBoard(rounds: Rounds): Board {
  const phase = phaseOf(rounds);
  const outcome = phase ? null : outcomeOf(rounds);
  const read = readerOf(rounds);
  const options = hasJury(rounds) ? optionsOf(rounds.voters) : [];
  const voterEntry = (voter: Member) => {
    const chosen = voter.handle === outcome?.winner.handle;
    return options.includes(voter)
      ? entryOf(voter, letterBallot(options.indexOf(voter)).option, chosen)
      : ballotEntry(voter, workOf, 'Ballot', chosen);
  };
  return {
    phase: phase ?? outcome?.summary ?? 'No voter finished',
    entries: [
      ...rounds.voters.map(voterEntry),
      ...rounds.jurors.map((juror) => ballotEntry(juror, read, 'Ballot')),
      ...rounds.debate.map((member) => ballotEntry(member, read, 'Ballot after debate')),
    ],
    tally: countOf(rounds).map(({ option, backers }) => ({ option, votes: backers.length })),
  };
}
