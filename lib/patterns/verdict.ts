import { labelled, ownLines } from './reading';

export type Verdict = 'pass' | 'fail';

const LABEL = /verdict|review|decision/;
const PASS =
  /^(?:(?:I |review )?(?:pass(?:ed)?|approved?|accept(?:ed)?)(?: it| this(?: change| commit)?)?|lgtm|looks good(?: to me)?)(?=$|[.,;:!]| [-–—(✅])/i;
const FAIL =
  /^(?:(?:I |review )?(?:fail(?:ed)?|reject(?:ed)?|not approved)|changes(?: requested| needed| required|\.?$)|request(?:ing)? changes|needs (?:changes|work))/i;
const RESERVATION = /\b(?:if|once|unless|until|provided|but|except|fail|fails|failing|must)\b/i;

/** A pass with strings attached is not a pass on the commit as it stands. */
function verdictOf(text: string): Verdict | null {
  if (FAIL.test(text)) return 'fail';
  return PASS.test(text) && !RESERVATION.test(text) ? 'pass' : null;
}

/** Errs against passing: "the tests pass" is no verdict, and a review that says both has failed the work. */
export function readVerdict(report: string): Verdict | null {
  const lines = ownLines(report);
  const ends = [lines[0] ?? '', lines.at(-1) ?? '', lines.at(-1)?.split(/[.!] /).at(-1) ?? ''];
  const declared = labelled(report, LABEL);
  const verdicts = (declared.length > 0 ? declared : ends).map(verdictOf);
  if (verdicts.includes('fail')) return 'fail';
  const isReserved = declared.length === 0 && lines.some((line) => RESERVATION.test(line));
  return verdicts.includes('pass') && !isReserved ? 'pass' : null;
}
