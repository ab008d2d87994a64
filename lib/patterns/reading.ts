import { clip } from '@/lib/core/text';

// Reports are plain text from a model that may not follow the form it was asked for.

/** What was asked for stands at one end of a report. Reading only the ends bounds the time it takes. */
const READ_LENGTH = 6_000;
const BARE_LENGTH = 100;
/** A member speaking of itself, or an aside in brackets, such as stands in for an empty report. */
const NO_ANSWER = /^I(?:['’]\w+)? [a-z]|^\(.*\.\)$/;

export const NEGATION = /\b(?:not|no|never|neither|nor|cannot|unable)\b|n['’]t\b/i;

/** The lines that a member says itself, without emphasis, quotations or pasted output. */
export function ownLines(report: string): string[] {
  const [outside, ...fenced] = report.split(/^ {0,3}```.*$/m);
  const prose = [outside, ...fenced.filter((_, index) => index % 2 === 1)].join('\n');
  return clip(prose.trim() ? prose : fenced.join('\n'), READ_LENGTH)
    .split('\n')
    .map((line) => line.replace(/^\s*(?:#+|[-*•])\s+/, '').trim())
    .map((line) => line.replace(/(?<![\w*])(\*{1,3}|_{1,2})(\S.{0,400}?)\1(?![\w*])/g, '$2'))
    .filter((line) => line !== '' && !/^>\s/.test(line));
}

/** What follows each "Label:" in the report, on the same line or else the next. */
export function labelled(report: string, label: RegExp): string[] {
  const heading = new RegExp(`^(?:${label.source})$`, 'i');
  const inline = new RegExp(`(?<![\\w"“'\`])(?:${label.source}) ?[:=]`, 'i');
  return ownLines(report).flatMap((line, index, lines) => {
    const match = heading.exec(line) ?? inline.exec(line);
    if (!match) return [];
    const clauses = line.slice(0, match.index).split(/[.,;!?] /);
    if (NEGATION.test(clauses.at(-1) ?? '')) return [];
    const value = line.slice(match.index + match[0].length).trim() || lines[index + 1];
    return value ? [value] : [];
  });
}

export const sentences = (report: string): string[] =>
  ownLines(report).flatMap((line) => line.split(/(?<=[.!?])\s+/));

/** What follows the phrase, in the last sentence that affirms it. */
export function phrased(report: string, phrase: RegExp): string | undefined {
  return sentences(report)
    .flatMap((sentence) => {
      const match = phrase.exec(sentence);
      const affirmed = match && !NEGATION.test(sentence.slice(0, match.index));
      return affirmed ? [sentence.slice(match.index + match[0].length).trim()] : [];
    })
    .findLast(Boolean);
}

/** A report that is one short line, or a first or last line that is all bold or a lone letter or number. */
export function bare(report: string): string | undefined {
  const lines = report.trim().split('\n');
  if (lines.length === 1)
    return ownLines(report).find((line) => line.length <= BARE_LENGTH && !NO_ANSWER.test(line));
  const standsOut = /^(?:\*\*[^*:]{1,100}\*\*|[A-Z]|-?\d[\d.,]{0,40})\.?$/;
  const line = [lines.at(-1), lines[0]].find((end) => standsOut.test(end?.trim() ?? ''));
  return line && ownLines(line)[0];
}
