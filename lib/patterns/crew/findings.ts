import type { Review, ReviewFinding } from './forms';
import type { CheckedFinding, Round, Work } from './state';

export const isSerious = ({ severity }: ReviewFinding): boolean =>
  severity === 'BLOCKER' || severity === 'HIGH';

export const isDeclined = ({ severity, evidence }: ReviewFinding): boolean =>
  severity === 'POLISH' && evidence === '';

/** The findings decide, whichever word the Reviewer chose. */
export function verdictOf({ findings, rulings, said }: Round): Review['verdict'] {
  if (findings.some(isSerious)) return 'CHANGES-REQUIRED';
  const hasMinors = !findings.every(isDeclined) || rulings.some(({ ruling }) => ruling === 'reject');
  return hasMinors || said === 'CHANGES-REQUIRED' ? 'APPROVE-WITH-MINORS' : 'APPROVE';
}

export const allFindings = ({ rounds }: Work): CheckedFinding[] => rounds.flatMap(({ findings }) => findings);

/** What the last round sends to one lane. Minors are not chased. */
export const findingsFor = ({ rounds }: Work, lane: ReviewFinding['lane']): CheckedFinding[] =>
  rounds.at(-1)?.findings.filter((finding) => isSerious(finding) && finding.lane === lane) ?? [];

/** From every round, since nobody was asked to mend them. */
export function minorsOf(work: Work): CheckedFinding[] {
  const minors = allFindings(work).filter((finding) => !isSerious(finding) && !isDeclined(finding));
  return [...new Map(minors.map((finding) => [finding.scenario, finding])).values()];
}

/** The files cited by the findings that have been sent to a role. */
export const citedTo = (work: Work, lanes: ReviewFinding['lane'][]): string[] =>
  allFindings(work)
    .filter((finding) => isSerious(finding) && lanes.includes(finding.lane))
    .flatMap(({ receipts }) => receipts.flatMap(({ cite }) => cite?.path ?? []));
