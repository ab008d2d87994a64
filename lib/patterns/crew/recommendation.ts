import { oneLine, plural } from '@/lib/core/text';
import { minorsOf } from './findings';
import { wasRun } from './jobs/mutations';
import { isVerified } from './jobs/receipts';
import { known, type Work } from './state';

// What the merge card and the deploy card advise.

export function recommendation(work: Work): string {
  if (work.onlyFile) return 'One file changed, and nobody has reviewed it. Read the diff before you merge.';
  const { said, findings, rulings } = known(work.rounds.at(-1));
  const doubts = [
    work.mutants.some(({ fate }) => fate === 'survived') && 'a mutation survived',
    !work.mutants.some(wasRun) && 'no mutation was run',
    said === 'CHANGES-REQUIRED' && 'the Reviewer would rather have changes',
    rulings.some(({ ruling }) => ruling === 'reject') && 'the Reviewer rejected a call',
    (work.build?.calls?.length ?? Infinity) > rulings.length && 'not every judgement call is ruled on',
    !findings.every(isVerified) && 'a finding’s receipt was not found',
    known(work.proof).overruled.length > 0 && 'the Builder edited tests',
  ].filter(Boolean);
  const proven = 'The gating tests failed on the base and pass on this commit';
  return doubts.length > 0
    ? `Read the report first. ${proven}, but ${doubts.join(', and ')}.`
    : `Merge. ${proven}, and the Reviewer approves it.`;
}

export function deployCaveat(work: Work): string {
  const minors = minorsOf(work).map(({ scenario }) => `“${oneLine(scenario, 200)}”`);
  return minors.length > 0 ? `It ships with ${plural(minors.length, 'minor')}: ${minors.join('; ')}.` : '';
}
