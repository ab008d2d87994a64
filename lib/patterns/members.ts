import type { Money } from '@/lib/core/money';
import { prompt } from '@/lib/core/prompt';
import { type Ending, HEADCOUNT } from '@/lib/core/words';
import { outputFor } from '@/lib/supervisor/assignments/repairs';
import type { Board, Brief, Effect, Kit, Reported } from '@/lib/supervisor/pattern';
import { canProve, whyRed } from '@/lib/verify/verdict';

/** One member's part in one round of a protocol. */
export interface Member {
  handle: string;
  status: 'working' | Ending;
  report: string;
  /** Its answer when asked for a part that the report lacked. Null unless it was asked. */
  addendum: string | null;
  commit: string;
  patch: string;
  spent: Money;
}

export type Entry = Board['entries'][number];

export const atWork = (handle: string, { base }: Brief): Member => ({
  handle,
  status: 'working',
  report: '',
  addendum: null,
  commit: base,
  patch: '',
  spent: 0,
});

/** Members named `lead.adviser1`, `lead.adviser2` and on, leaving out the first `taken`. */
export const seat = (brief: Brief, noun: string, count: number, taken = 0): Member[] =>
  Array.from({ length: count }, (_, index) => atWork(`${brief.head}.${noun}${taken + index + 1}`, brief));

export const isWorking = (member: Member): boolean => member.status === 'working';
export const hasFinished = (member: Member): boolean => member.status === 'finished';

/** The owner can give any member a turn at any time. A protocol hears only the turns that it asked for. */
export const awaits = (members: Member[], handle: string): boolean =>
  members.some((member) => member.handle === handle && isWorking(member));

export function hear<M extends Member>(member: M, { ending, report, commit, patch, spent }: Reported): M {
  if (member.addendum === null) return { ...member, status: ending, report, commit, patch, spent };
  if (ending === 'finished') return { ...member, status: ending, addendum: report, commit, patch, spent };
  // A reminder that fails takes nothing from the finished work before it.
  return { ...member, status: ending === 'failed' ? 'finished' : ending, spent };
}

export const hearAmong = <M extends Member>(members: M[], event: Reported): M[] =>
  members.map((member) => (member.handle === event.handle ? hear(member, event) : member));

export const hireAll = (members: Member[], role: string, kit: Kit, text: string): Effect[] =>
  members.map(({ handle }) => ({ type: 'hire', handle, role, kit, text }));

export const direct = (handle: string, text: string, at?: string): Effect => ({
  type: 'direct',
  handle,
  from: HEADCOUNT,
  text,
  ...(at && { at }),
});

/** A member is asked for a missing part once at most. */
export const canRemind = (member: Member): boolean => hasFinished(member) && member.addendum === null;
export const reminded = (member: Member): Member => ({ ...member, status: 'working', addendum: '' });

export const fullReport = ({ report, addendum }: Member): string =>
  addendum && addendum !== report ? `${report}\n\n${addendum}` : report;

/** What `finish` does to those still at work. */
export const dismiss = <M extends Member>(members: M[]): M[] =>
  members.map((member) => (isWorking(member) ? { ...member, status: 'stopped' } : member));

/** The first of them, when they cost the same. */
export const cheapest = <M extends Member>(members: M[]): M | undefined =>
  members.toSorted((first, second) => first.spent - second.spent)[0];

/** The cheapest change that one of these has finished. */
export function cheapestChange(members: Member[]): Pick<Member, 'report' | 'commit'> | undefined {
  const member = cheapest(members.filter((each) => hasFinished(each) && each.patch !== ''));
  return (
    member && {
      report: `${fullReport(member)}\n\nThis is the work of @${member.handle}. It was not compared with the others’ to the end.`,
      commit: member.commit,
    }
  );
}

/** A head that takes no part in the protocol, and is there for whatever the owner asks next. */
export const hireIdleHead = ({ head }: Brief): Effect => ({
  type: 'hire',
  handle: head,
  role: 'worker',
  kit: 'worker',
  text: '',
});

export const finishEmptyHanded = (members: Member[], report: string, { base }: Brief): Effect => ({
  type: 'finish',
  ending: members.length > 0 && members.every(({ status }) => status === 'stopped') ? 'stopped' : 'failed',
  report,
  commit: base,
});

/** What a member is told of the referee, by `prompts/patterns/shared/referee.md`. */
function refereeFor(brief: Brief) {
  const { referee, isQuestion } = brief;
  if (!referee) return null;
  const { command, hidden, before } = referee;
  const failure = canProve(before) &&
    !isQuestion &&
    !hidden && { reason: whyRed(before), output: outputFor(before) };
  // An entrant could aim at the command alone.
  const isSecret = hidden && brief.shape.pattern === 'market';
  return { command: !isSecret && command, hidden, failure, isGreen: !canProve(before), isQuestion };
}

/** Fills `prompts/patterns/<name>.md`, which can quote the need, its notes and the referee. */
export const message = (name: string, brief: Brief, values: object = {}): string =>
  prompt(`patterns/${name}`, { task: brief.task, notes: brief.notes, referee: refereeFor(brief), ...values });

export function entryOf(member: Member, label: string, chosen = false): Entry {
  const { handle, status } = member;
  const text = fullReport(member);
  if (status === 'working') return { handle, label, text, mark: 'pending' };
  if (status === 'finished') return { handle, label, text, mark: chosen ? 'chosen' : 'done' };
  return { handle, label: `${label} (${status})`, text, mark: 'out' };
}
