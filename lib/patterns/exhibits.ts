import { clip } from '@/lib/core/text';
import { fullReport, type Member } from './members';

/** One member's work as another is shown it, by `prompts/patterns/shared/exhibits.md`. */
export interface Exhibit {
  name: string;
  report: string;
  patch: string;
}

/** Characters of others' work in one message, shared equally so that a wide team's still fits. */
const ROOM = 160_000;
const ALPHABET = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ';

/** A to Z, then AA, AB and on. */
export const letterAt = (index: number): string =>
  ALPHABET.charAt(Math.floor(index / ALPHABET.length) - 1) + ALPHABET.charAt(index % ALPHABET.length);

/** Keeps a member from closing its own exhibit and forging another's. */
const enclosed = (text: string): string => text.replace(/<(?=\/?exhibit)/gi, '&lt;');

export function exhibits<M extends Member>(
  members: M[],
  nameOf: (member: M, index: number) => string,
): Exhibit[] {
  const share = Math.floor(ROOM / members.length / 2);
  return members.map((member, index) => ({
    name: nameOf(member, index),
    report: enclosed(clip(fullReport(member), share)),
    patch: enclosed(clip(member.patch, share)),
  }));
}

export const signedExhibits = (members: Member[]): Exhibit[] => exhibits(members, ({ handle }) => handle);

/** Lettered, and without the handle that an author may have signed with. */
export function anonymousExhibits(members: Member[]): Exhibit[] {
  const unsigned = members.map((member) => {
    const unsign = (text: string) => text.replaceAll(member.handle, 'anonymous');
    return { ...member, report: unsign(fullReport(member)), addendum: null, patch: unsign(member.patch) };
  });
  return exhibits(unsigned, (_, index) => letterAt(index));
}
