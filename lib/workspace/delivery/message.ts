import { AGENT_NAME, splitAtNul } from '@/lib/workspace/git';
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
}

/** The message of the agents' one commit, if they made just one and wrote it for a reader. */
async function agentsMessage(store: Store, { from, commit }: MessageSource): Promise<string | null> {
  const args = [
    'rev-list',
    '--no-commit-header',
    '--format=%B%x00',
    `--author=^${AGENT_NAME} <`,
    commit,
    `^${from}`,
  ];
  const messages = new Set(
    splitAtNul(await store.git(args, { env: AS_DELIVERED })).map((message) => message.trim()),
  );
  const [message = ''] = messages;
  const [subject = ''] = message.split('\n');
  const isFit = messages.size === 1 && subject.split(/\s+/).length >= LEAST_WORDS && !SCRIBBLE.test(subject);
  return isFit ? message : null;
}

/** Indented lines are code or output, and stay as they are. */
const wrapped = (text: string): string =>
  text.replace(/^\S.*$/gm, (line) =>
    line.replace(new RegExp(`(?=.{${WIDTH + 1}})(.{1,${WIDTH}}) +`, 'g'), '$1\n'),
  );

/** A need's first sentence is the subject. Its paragraphs are the body, if they say more than that. */
export function messageFor(need: string, subjects: string[]): string {
  const text = need.trim().replace(POLITENESS, '').replace(/^#+ +/, '');
  const [first = ''] = text.split(/(?<=\w\w[.?!])\s|\n/, 1);
  const subject = fitSubject(first.replace(/(,? please)?[?!:]$/i, ''), subjects);
  const isWhole = subject.length >= first.length - ', please?'.length && !subject.endsWith('…');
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
  if (!own) return messageFor(source.need, subjects);
  const [subject = '', ...body] = own.split('\n');
  return [fitSubject(subject, subjects), body.join('\n').trim()].filter(Boolean).join('\n\n');
}
