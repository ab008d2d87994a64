import { oneLine } from '@/lib/core/text';
import { answerKey, readAnswer, readPicks } from './ballots';
import { letterAt } from './exhibits';
import { fullReport, hasFinished, isWorking, type Member } from './members';

export interface Ballot {
  /** Equal for ballots that agree. */
  key: string;
  option: string;
}

export interface Count extends Ballot {
  backers: Member[];
}

export type BallotReader = (member: Member) => Ballot | null;

/** Stopping at this lead stays within 0.4 points of a full vote of nine. See docs/patterns.md. */
const SETTLING_LEAD = 2;
const OPTION_LENGTH = 80;

const lastWord = <T>({ report, addendum }: Member, read: (text: string) => T | null): T | null =>
  read(addendum ?? report);

export function answerOf(member: Member): Ballot | null {
  const answer = hasFinished(member) ? lastWord(member, readAnswer) : null;
  return answer === null ? null : { key: answerKey(answer), option: oneLine(answer, OPTION_LENGTH) };
}

/** A voter backs its own work: the change that it made, or else the answer that it gave. */
export const workOf: BallotReader = (member) =>
  hasFinished(member) && member.patch
    ? { key: member.patch, option: `The change by @${member.handle}` }
    : answerOf(member);

export const letterBallot = (index: number): Ballot => ({
  key: letterAt(index),
  option: `Option ${letterAt(index)}`,
});

export const pickAmong =
  (options: Member[]): BallotReader =>
  (member) => {
    const picks = hasFinished(member) ? lastWord(member, (text) => readPicks(text, options.length)) : null;
    const [pick, ...more] = picks ?? [];
    return pick === undefined || more.length > 0 ? null : letterBallot(pick);
  };

/** In the order that options were first backed. */
function group(members: Member[], read: BallotReader): Count[] {
  const counts = new Map<string, Count>();
  for (const member of members) {
    const ballot = read(member);
    if (!ballot) continue;
    const count = counts.get(ballot.key) ?? { ...ballot, backers: [] };
    count.backers.push(member);
    counts.set(ballot.key, count);
  }
  return [...counts.values()];
}

/** Most votes first. */
export const tally = (members: Member[], read: BallotReader): Count[] =>
  group(members, read).sort((first, second) => second.backers.length - first.backers.length);

export const leadOf = ([first, second]: Count[]): number =>
  (first?.backers.length ?? 0) - (second?.backers.length ?? 0);

/** One voter for each distinct piece of finished work, whether or not it came with a ballot. */
export const optionsOf = (voters: Member[]): Member[] =>
  group(
    voters.filter(hasFinished),
    (voter) => workOf(voter) ?? { key: fullReport(voter), option: '' },
  ).flatMap(({ backers }) => backers.slice(0, 1));

/** How many to start now: the fewest who could settle the vote by agreeing, so that no ballot is wasted. */
export function seatsToFill(members: Member[], read: BallotReader, width: number): number {
  const short = SETTLING_LEAD - leadOf(tally(members, read)) - members.filter(isWorking).length;
  return Math.max(0, Math.min(short, width - members.length));
}
