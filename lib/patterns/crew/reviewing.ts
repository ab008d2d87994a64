import type { Desk } from './desk';
import { end } from './ending';
import { allFindings, isSerious } from './findings';
import { type Mutation, type Review, reviewForm } from './forms';
import type { OutputOf } from './jobs/jobs';
import type { Mutant } from './jobs/mutations';
import { listFindings } from './report';
import { known, type Round, type Work } from './state';

const isBlockerClass = (work: Work): boolean =>
  Boolean(work.build?.calls?.some(({ blocker }) => blocker)) ||
  allFindings(work).some(({ severity }) => severity === 'BLOCKER');

/** Every task carries all that the Reviewer needs, since it may be a new conversation on another model. */
function summonReviewer(desk: Desk, task: string, values: object): void {
  const { work, state } = desk;
  const { commit } = known(work.proof);
  const model = known(state.routing)[isBlockerClass(work) ? 'blocker' : 'reviewer'];
  desk.summon('reviewer', task, { ...work, ...values, commit }, commit, model);
}

export function askForReview(desk: Desk): void {
  const { work, state } = desk;
  state.phase = 'review';
  work.draft = null;
  const { calls, dispute } = known(work.build);
  summonReviewer(desk, 'review', {
    command: known(work.tests).referee.command,
    calls: calls?.map(({ text }, index) => ({ number: index + 1, text })),
    dispute,
    faults: known(work.proof).faults,
    earlier: listFindings(allFindings(work).filter(isSerious)),
  });
}

/** What the Reviewer is asked to mend, though the review can stand without it. */
function lapsesIn({ verdict, findings, rulings }: Review, work: Work): string[] {
  const unruled = (work.build?.calls ?? [])
    .map((_, index) => index + 1)
    .filter((number) => !rulings.some(({ call }) => call === number));
  const lacksCause = verdict === 'CHANGES-REQUIRED' && !findings.some(isSerious);
  return [
    ...(lacksCause ? ['CHANGES-REQUIRED needs a BLOCKER or HIGH finding.'] : []),
    ...unruled.map((number) => `Call ${number} has no ruling.`),
  ];
}

const keyOf = ({ path, find, replace }: Mutation): string => JSON.stringify([path, find, replace]);

export function hearReviewer(desk: Desk, report: string): void {
  const { work } = desk;
  const { commit, faults, gate } = known(work.proof);
  const form = reviewForm.refine((review) => commit.startsWith(review.commit), {
    path: ['commit'],
    error: `the verdict is for another commit than ${commit}, which is the one under review`,
  });
  const reading = desk.read('reviewer', report, form);
  if (!reading) return;
  if ('fault' in reading) return end(desk, 'failed', `The Reviewer gave no verdict. ${reading.fault}`);
  const review = reading.value;
  const lapses = lapsesIn(review, work);
  if (lapses.length > 0 && desk.remind('reviewer', lapses.join('\n'))) return;

  const fresh = review.mutations.filter((each) => !work.mutants.some((old) => keyOf(old) === keyOf(each)));
  const proposed = [...new Map(fresh.map((each) => [keyOf(each), each])).values()];
  work.mutants.push(...proposed.map((each) => ({ ...each, fate: 'waiting' as const })));
  // Each round runs those of earlier rounds again. On red tests, every mutation would look caught.
  const mutations = faults.length > 0 ? [] : work.draft ? proposed : work.mutants;
  work.wasAskedAgain = work.draft !== null;
  work.draft = review;
  desk.run('probe', {
    commit,
    tests: known(work.tests),
    seconds: known(gate).seconds,
    findings: review.findings,
    mutations,
  });
}

/** The round, once it is over. A mutation that survives, or that cannot be applied, first goes back to the Reviewer once. */
export function hearProbe(desk: Desk, { findings, mutants }: OutputOf<'probe'>): Round | null {
  const { work } = desk;
  const isNew = (mutant: Mutant) =>
    work.mutants.some((old) => keyOf(old) === keyOf(mutant) && old.fate === 'waiting');
  const survivors = mutants.filter(({ fate }) => fate === 'survived');
  const misfits = mutants.filter((mutant) => mutant.fate === 'not applied' && isNew(mutant));
  work.mutants = work.mutants.map((old) => mutants.find((mutant) => keyOf(mutant) === keyOf(old)) ?? old);
  if (!work.wasAskedAgain && survivors.length + misfits.length > 0) {
    summonReviewer(desk, 'survivors', { survivors, misfits });
    return null;
  }
  const { verdict, rulings } = known(work.draft);
  return { commit: known(work.proof).commit, said: verdict, findings, rulings };
}
