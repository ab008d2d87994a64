import { verdictOf } from '@/lib/verify/verdict';
import { askAuthor, askBuilder } from './building';
import { offer } from './delivering';
import type { Desk } from './desk';
import { end } from './ending';
import { gateEvidence, type Proof } from './jobs/proof';
import { askForReview } from './reviewing';
import { askForSpec } from './specifying';
import { known } from './state';

const MOST_SETBACKS = 3;

export function hearProof(desk: Desk, proof: Proof): void {
  const { work } = desk;
  // What has been read cannot be unread, though later code may no longer hold the line.
  const earlier = work.proof?.authorship;
  work.proof = { ...proof, authorship: earlier?.label === 'grey-box' ? earlier : proof.authorship };
  if (proof.gate && !work.firstContact) {
    work.firstContact = verdictOf(gateEvidence(work.tests, proof)).result === 'fail' ? 'fail' : 'pass';
    desk.note(`First contact of the gating tests with the code: ${work.firstContact}.`);
  }

  const strays = work.onlyFile ? proof.changed.filter((path) => path !== work.onlyFile) : [];
  if (strays.length > 0) {
    desk.note(`The change reaches beyond ${work.onlyFile}, to ${strays[0]}, so it gets the full crew.`);
    return askForSpec(desk);
  }
  // The Builder may be right that a test is wrong. The Reviewer then decides by the spec.
  const isDisputed = !work.onlyFile && known(work.build).dispute !== '';
  if (proof.faults.length > 0 && !isDisputed) return sendBackRed(desk);
  if (proof.faults.length === 0) work.setbacks = 0;
  if (work.onlyFile) offer(desk);
  else askForReview(desk);
}

/** Each fault goes to the one who can mend it. */
export function sendBackRed(desk: Desk): void {
  const { work } = desk;
  const { overruled, authorsFaults = [], ...proof } = known(work.proof);
  const faults = proof.faults.filter((fault) => !authorsFaults.includes(fault));
  work.setbacks += 1;
  if (work.setbacks >= MOST_SETBACKS) {
    const whose = faults.length > 0 ? 'The Builder’s work was' : 'The test author’s files were';
    return end(desk, 'failed', `${whose} still not green after ${MOST_SETBACKS} attempts.`);
  }
  if (faults.length > 0) askBuilder(desk, { faults, overruled });
  if (authorsFaults.length > 0) askAuthor(desk, authorsFaults);
}
