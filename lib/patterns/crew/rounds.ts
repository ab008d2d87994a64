import { askAuthor, askBuilder } from './building';
import { offer } from './delivering';
import type { Desk } from './desk';
import { findingsFor, isSerious, verdictOf } from './findings';
import { sendBackRed } from './proving';
import { listFindings } from './report';
import { askForAmendment } from './specifying';
import { known, type Round } from './state';

const ROUNDS_BEFORE_HOLD = 3;

export function closeRound(desk: Desk, round: Round): void {
  const { work } = desk;
  const number = work.rounds.push(round);
  const verdict = verdictOf(round);
  desk.note(`Review round ${number}: ${verdict} on ${round.commit.slice(0, 7)}.`);
  if (verdict === 'CHANGES-REQUIRED') {
    if (number % ROUNDS_BEFORE_HOLD !== 0) return sendToLanes(desk);
    return void desk.effects.push({
      type: 'ask',
      key: 'rounds',
      title: `${work.slice.title} still needs changes after ${number} review rounds. Go on?`,
      recommendation: 'Stop if the same finding keeps coming back. The work is kept either way.',
      text: listFindings(round.findings.filter(isSerious)),
      approveLabel: 'Go on',
    });
  }
  if (known(work.proof).faults.length > 0) sendBackRed(desk);
  else offer(desk);
}

/** Each finding goes to its own lane and no other. A defect in the spec comes first, since both lanes work from it. */
export function sendToLanes(desk: Desk): void {
  const { work } = desk;
  if (findingsFor(work, 'spec').length > 0) return askForAmendment(desk);
  const code = findingsFor(work, 'code');
  if (code.length > 0) askBuilder(desk, { findings: listFindings(code) });
  if (findingsFor(work, 'tests').length > 0) askAuthor(desk);
}
