import { listNames } from '@/lib/workspace/names';
import type { LeftOut, Suspect } from '@/lib/workspace/strays/types';

// The same words on cards, pages, in Traffic and on the command line.

const SUSPECTS_SHOWN = 50;
const KINDS: Record<Suspect['kind'], string> = {
  conflict: 'conflict markers',
  secret: 'a likely secret',
  dependencies: 'a dependency folder',
  excluded: 'files that your git excludes',
};

/** A name stays on its line. */
export const shown = (name: string): string => (/\p{Cc}/u.test(name) ? JSON.stringify(name) : name);
export const listShown = (names: string[]): string => listNames(names.map(shown));

export function describeSuspects(suspects: Suspect[]): string[] {
  const more = suspects.length - SUSPECTS_SHOWN;
  const lines = suspects
    .slice(0, SUSPECTS_SHOWN)
    .map(
      ({ path, line, what, commit }) =>
        `${shown(path)}${line ? `:${line}` : ''}: ${what}${commit ? `, in commit ${commit.slice(0, 7)}` : ''}`,
    );
  return more > 0 ? [...lines, `and ${more} more`] : lines;
}

/** A Markdown list, or nothing. */
export const suspectsForAgents = (suspects: Suspect[]): string =>
  describeSuspects(suspects.map((each) => ({ ...each, what: each.what.replace('your', 'the owner’s') })))
    .map((line) => `- ${line}`)
    .join('\n');

export function adviseOn(suspects: Suspect[]): string {
  const kinds = new Intl.ListFormat('en-GB').format(new Set(suspects.map(({ kind }) => KINDS[kind])));
  return `Send it back, unless you want what it adds: ${kinds}.`;
}

export const hasFiles = ({ kept, unkept }: LeftOut): boolean => kept.length + unkept.length > 0;

/** Each list of names that has any, under what became of them. */
export const fatesOf = ({ kept, unkept }: LeftOut): [string, string[]][] =>
  Object.entries({
    'Kept for you to download': kept,
    'Too large to keep or unreadable, so lost when the checkout is replaced': unkept,
  }).filter(([, names]) => names.length > 0);

/** One line for every member's. Empty if there are none. */
export function describeCaches(all: LeftOut[], show = shown): string {
  const names = [...new Set(all.flatMap(({ caches }) => caches))];
  return names.length > 0 ? `Caches and dependencies, not kept: ${listNames(names.map(show))}` : '';
}

export const describeLeftOut = (leftOut: LeftOut): string[] =>
  fatesOf(leftOut).map(([fate, names]) => `${fate}: ${listShown(names)}`);
