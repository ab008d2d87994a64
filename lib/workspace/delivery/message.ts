import { AGENT_NAME } from '@/lib/workspace/git';
import { AS_DELIVERED } from '@/lib/workspace/store/lineage';
import type { Store } from '@/lib/workspace/store/store';
import type { Target } from './merge';
import { fitSubject, recentSubjects } from './subjects';

// Drafts the message of the commit that the owner gets. They can edit it on the card.

const WIDTH = 72;
const BODY_LENGTH = 1500;
const LEAST_WORDS = 3;
const SCRIBBLE = /^\W*(wip|tmp|temp|fixup|squash|amend|save|checkpoint|oops|try|merge|revert)\b/i;
const POLITENESS =
  /^(?:(?:please|kindly|(?:can|could|would|will) you|i(?: would|['’]d)? (?:like|want|need) you to)[, ]+)+/i;

export interface MessageSource {
  /** What the branch has already, and the work. */
  from: string;
  commit: string;
  need: string;
  isFix: boolean;
}

const linesIn = (shortstat: string): number =>
  [...shortstat.matchAll(/(\d+) (?:insertion|deletion)/g)].reduce((sum, [, count]) => sum + Number(count), 0);

function isFitToRead(message: string): boolean {
  const [subject = ''] = message.split('\n');
  return subject.split(/\s+/).length >= LEAST_WORDS && !SCRIBBLE.test(subject);
}

/** The message of the agents' largest commit that is written for a reader, if that is at least half of the work. */
async function agentsMessage(store: Store, { from, commit }: MessageSource): Promise<string | null> {
  const stats = ['--shortstat', '--no-renames'];
  const own = ['log', '--no-merges', '--format=%x00%B%x00', `--author=^${AGENT_NAME} <`, ...stats];
  const [, ...parts] = (await store.git([...own, commit, `^${from}`], { env: AS_DELIVERED })).split('\0');
  const [largest] = parts
    .flatMap((part, at) => (at % 2 ? [] : { message: part.trim(), lines: linesIn(parts[at + 1] ?? '') }))
    .filter(({ message }) => isFitToRead(message))
    .sort((a, b) => b.lines - a.lines);
  if (!largest) return null;
  return 2 * largest.lines >= linesIn(await store.git(['diff', ...stats, from, commit]))
    ? largest.message
    : null;
}

/** Indented lines are code or output, and stay as they are. */
const wrapped = (text: string): string =>
  text.replace(/^\S.*$/gm, (line) =>
    line.replace(new RegExp(`(?=.{${WIDTH + 1}})(.{1,${WIDTH}}) +`, 'g'), '$1\n'),
  );

/** A need's first sentence is the subject. Its paragraphs are the body, if they say more than that. */
export function messageFor(need: string, subjects: string[], isFix = false): string {
  const text = need.trim().replace(POLITENESS, '').replace(/^#+ +/, '');
  const [first = ''] = text.split(/(?<=\w\w[.?!])\s|\n/, 1);
  const sentence = first.replace(/(,? please)?[.?!:]$/i, '').trim();
  const subject = fitSubject(sentence, subjects, isFix);
  const isWhole = subject.replace(/\.$/, '').endsWith(sentence.replace(/\s+/g, ' ').slice(-20).slice(1));
  const rest = (isWhole ? text.slice(first.length) : text).trim();
  const body =
    rest.length > BODY_LENGTH
      ? rest
          .slice(0, BODY_LENGTH)
          .replace(/\s+\S*$/, ' …')
          .toWellFormed()
      : rest;
  return [subject, wrapped(body)].filter(Boolean).join('\n\n');
}

export async function draftMessage(store: Store, target: Target, source: MessageSource): Promise<string> {
  const [subjects, own] = await Promise.all([recentSubjects(target), agentsMessage(store, source)]);
  if (!own) return messageFor(source.need, subjects, source.isFix);
  const [subject = '', ...body] = own.split('\n');
  return [fitSubject(subject, subjects, source.isFix), body.join('\n').trim()].filter(Boolean).join('\n\n');
}
