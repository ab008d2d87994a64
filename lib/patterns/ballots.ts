import { letterAt } from './exhibits';
import { bare, labelled, phrased } from './reading';

const LABEL = /(?:final )?answer|vote|ballot|choice|winners?|verdict/;
const PHRASE =
  /\b(?:(?:answer|vote|choice|winner) (?:is|goes to)|I (?:vote(?: for)?|choose|pick|prefer|select))\b(?! not\b)/i;
const BOXED = /\\boxed\{((?:[^{}]|\{[^{}]*\})+)\}/;
const BOXED_OPENING = /(?=\\boxed\{)/;
const ABSTENTION =
  /^(?:I(?: am|['’]m)? )?(?:abstain|undecided|(?:not |un)sure|(?:can ?not|can['’]t|could not|do not|don['’]t) (?:decide|say|tell|choose|know))/i;

const stated = (report: string): string | undefined =>
  labelled(report, LABEL).at(-1) ?? phrased(report, BOXED_OPENING) ?? phrased(report, PHRASE) ?? bare(report);

/** The answer that a report gives, without its reasons. Null when it gives none. */
export function readAnswer(report: string): string | null {
  const text = stated(report);
  if (!text || ABSTENTION.test(text)) return null;
  const [answer = ''] = (BOXED.exec(text)?.[1] ?? text).split(/,? (?:because|since) | — |(?<=\w{4}|\d)\. /);
  const plain = answer
    .replace(/\.$/, '')
    .replace(/^(["“'`$])(.+)["”'`$]$/, '$2')
    .replace(/^option /i, '');
  return /^\(?([A-Z])(?:\)(?: |$)|[.:] | \(| [-–] [A-Za-z]{2})/.exec(plain)?.[1] ?? (plain.trim() || null);
}

/** Equal for answers that agree. */
export const answerKey = (answer: string): string =>
  /^-?(?:\d+|\d{1,3}(?:,\d{3})+)(?:\.\d+)?$/.test(answer)
    ? answer.replaceAll(',', '').replace(/\.0*$|(\.\d*[1-9])0+$/, '$1')
    : answer.normalize('NFC').toLowerCase().replace(/\s+/g, ' ');

const NOUN = '(?:(?:option|entry|entries|exhibit) )?';
const NAME = `${NOUN}[("“\`]?([a-z]{1,2}|\\d{1,2})[)"”\`]?`;
const LIST = new RegExp(
  `^(?:(?:a )?tie(?: between|:)? )?(${NAME}(?:(?:,? and |, | ?[&/] ?)${NAME})*)(?=$|[.,;:!]| [-–—(]| (?:is|are|wins?|ties?|because|since|as|for)\\b)`,
  'i',
);

/** Which of `count` lettered options a report picks: several for a tie, none if it says so, null if unclear. */
export function readPicks(report: string, count: number): number[] | null {
  const text = stated(report) ?? '';
  if (/^(?:none|neither|no winner)\b/i.test(text)) return [];
  const letters = Array.from({ length: count }, (_, index) => letterAt(index));
  const names = LIST.exec(text)?.[1]?.match(/\b(?:[a-z]{1,2}|\d{1,2})\b/gi) ?? [];
  const picks = names.map((name) => (Number(name) ? Number(name) - 1 : letters.indexOf(name.toUpperCase())));
  return picks.length > 0 && picks.every((pick) => pick in letters) ? [...new Set(picks)] : null;
}
