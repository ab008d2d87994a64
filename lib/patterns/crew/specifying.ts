import { clip, oneLine } from '@/lib/core/text';
import type { Desk } from './desk';
import { end } from './ending';
import { findingsFor } from './findings';
import { sliceForm, specForm } from './forms';
import { auditReport, goReport, listFindings } from './report';
import { known, newWork } from './state';

const AUDIT_LENGTH = 20_000;

export function askForSpec(desk: Desk): void {
  const { state, brief } = desk;
  state.phase = 'spec';
  state.work = null;
  const audit = state.audit ? auditReport(state.audit) : clip(state.scouted, AUDIT_LENGTH);
  desk.summon('lead', 'spec', { audit }, brief.base);
}

export function askForAmendment(desk: Desk): void {
  const { state, work } = desk;
  state.phase = 'spec';
  const findings = listFindings(findingsFor(work, 'spec'));
  desk.summon('lead', 'amend', { slice: work.slice, findings }, work.base);
}

export function hearSpec(desk: Desk, report: string): void {
  const { state, brief } = desk;
  const form = state.work ? sliceForm.transform((slice) => ({ slices: [slice] })) : specForm;
  const reading = desk.read('lead', report, form);
  if (!reading) return;
  if ('fault' in reading) return end(desk, 'failed', `The lead gave no spec. ${reading.fault}`);
  const { slices } = reading.value;
  if (state.work) {
    state.work.slice = known(slices[0]);
    return askForGo(desk);
  }
  state.ahead = slices;
  openNextSlice(desk, brief.base);
}

/** Each slice gets new conversations, so that nothing learned of one biases the next. */
export function openNextSlice(desk: Desk, base: string): void {
  const { state } = desk;
  state.work = newWork(known(state.ahead.shift()), base);
  state.seats = { lead: state.seats.lead };
  askForGo(desk);
}

function askForGo({ state, work, effects }: Desk): void {
  state.phase = 'go';
  const number = state.closed.length + 1;
  const slice = `slice ${number} of ${number + state.ahead.length}`;
  const risk = state.audit ? `The Scout’s main doubt: ${oneLine(state.audit.risk, 400)}` : '';
  effects.push({
    type: 'ask',
    key: 'go',
    title: `GO on ${work.rounds.length > 0 ? `the amended spec of ${slice}` : slice}: ${work.slice.title}?`,
    recommendation: `GO if this spec says what you need. It covers this slice alone. ${risk}`.trim(),
    text: goReport(state, work),
    approveLabel: 'GO',
  });
}

/** The routing is read again, since the owner may have edited it while deciding. */
export function hearGo(desk: Desk, remark: string | null): void {
  desk.work.remark = [desk.work.remark, remark].filter(Boolean).join('\n');
  desk.run('route', null);
}
