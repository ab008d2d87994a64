import { oneLine } from '@/lib/core/text';
import type { Target } from './merge';
import { ask } from './owners-git';

const SAMPLE = 30;
const LENGTH = { usual: 72, least: 50, most: 100 };
const PREFIX = /^([a-z]+(?:\([^)]*\))?!?): +/i;
const TYPES = /^(build|chore|ci|docs|feat|fix|perf|refactor|revert|style|test)\b/i;
const CLAUSE_END = /[,;:] | \(|(?<![,;:]) (?:when|because|so that|unless|instead of|without) /g;
/** The first that matches a draft gives its type. */
const CLUES: [string, RegExp][] = [
  ['fix', /^(fix|mend|repair|correct|handle|prevent|stop|avoid|resolve)\b/i],
  ['docs', /^document\b|\b(docs|documentation|readme)\b/i],
  ['test', /^(test|cover)\b|^(add|write) (\w+ )?tests?\b/i],
  ['perf', /^(speed|optimi[sz]e)\b/i],
  ['refactor', /^(refactor|rename|move|extract|simplify|split)\b/i],
  ['chore', /^(bump|upgrade|remove|delete|drop)\b/i],
];

/** Newest first, without those that git or a bot wrote. */
export async function recentSubjects({ path, branch }: Target): Promise<string[]> {
  const format = ['--no-commit-header', '--encoding=UTF-8', '--format=%ae%x00%s'];
  const newest = ['--no-merges', `--max-count=${4 * SAMPLE}`, `refs/heads/${branch}`, '--'];
  return (await ask(path, ['rev-list', ...format, ...newest]))
    .split('\n')
    .map((line) => line.split('\0'))
    .filter(([author = '']) => !/\[bot\]|^headcount@localhost$/.test(author))
    .map(([, subject = '']) => oneLine(subject, 2 * LENGTH.most))
    .filter((subject) => subject && !/^(Revert "|(fixup|squash|amend)! )/.test(subject))
    .slice(0, SAMPLE);
}

const mostly = (texts: string[], holds: (text: string) => boolean): boolean =>
  2 * texts.filter(holds).length > texts.length;

const isConventional = (subject: string): boolean => PREFIX.test(subject) && TYPES.test(subject);

/** Gives a draft the prefix, first letter, full stop and length that most of `subjects` have. */
export function fitSubject(draft: string, subjects: string[], isFix = false): string {
  const line = draft.trim().replace(/\s+/g, ' ');
  const own = PREFIX.exec(line)?.[1];
  const type = isConventional(line) ? own?.replace(TYPES, (word) => word.toLowerCase()) : undefined;
  const usesTypes = mostly(subjects, isConventional);
  // A prefix that names a part of the project, as in "parser: ", cannot be guessed, only kept.
  const keepsOwn = own && !usesTypes && mostly(subjects, (subject) => PREFIX.test(subject));
  const words = (type || keepsOwn ? line.replace(PREFIX, '') : line).replace(/[. ]+$/, '');
  if (!words) return line;
  const guess = CLUES.find(([, clue]) => clue.test(words))?.[0] ?? (isFix ? 'fix' : 'feat');
  const prefix = usesTypes ? `${type ?? guess}: ` : keepsOwn ? `${own}: ` : '';

  const isLower = mostly(subjects, (subject) => /^\p{Ll}/u.test(subject.replace(PREFIX, '')));
  // Only an ordinary word changes, and not one like API, iOS or sum.js.
  const cased = words.replace(/^\p{L}(?=\p{Ll}*(,? |$))/u, (first) =>
    isLower ? first.toLowerCase() : first.toUpperCase(),
  );
  const stop = mostly(subjects, (subject) => subject.endsWith('.')) && !/[?!…]$/.test(words) ? '.' : '';
  return shorten(prefix + cased, lengthOf(subjects) - stop.length) + stop;
}

/** What nine in ten keep within. */
function lengthOf(subjects: string[]): number {
  if (subjects.length < SAMPLE / 3) return LENGTH.usual;
  const lengths = subjects.map(({ length }) => length).sort((a, b) => a - b);
  return Math.min(LENGTH.most, Math.max(LENGTH.least, lengths[Math.ceil(0.9 * lengths.length) - 1] ?? 0));
}

/** Ends where a clause does. With none to end at, a little too long is better than half a thought. */
function shorten(subject: string, length: number): string {
  if (subject.length <= length) return subject;
  const ends = Array.from(subject.matchAll(CLAUSE_END), ({ index }) => index);
  const end = ends.findLast((at) => at <= length && at >= length / 2);
  if (end) return subject.slice(0, end);
  return subject.length <= LENGTH.most
    ? subject
    : `${subject
        .slice(0, length - 1)
        .replace(/ +\S*$/, '')
        .toWellFormed()}…`;
}
