import { oneLine } from '@/lib/core/text';
import { startWork } from './building';
import type { Desk } from './desk';
import { end } from './ending';
import { auditForm } from './forms';
import type { OutputOf } from './jobs/jobs';
import { rememberAudit } from './lessons';
import { askForSpec } from './specifying';
import { newWork } from './state';

export const sendScout = (desk: Desk): void => desk.summon('scout', 'scout', {}, desk.brief.base);

export function hearScout(desk: Desk, report: string): void {
  const { state } = desk;
  state.scouted = [state.scouted, report].filter(Boolean).join('\n\n');
  const reading = desk.read('scout', report, auditForm);
  if (!reading) return;
  if ('value' in reading) return desk.run('audit', reading.value);
  if (state.audit) return sizeCrew(desk, state.audit);
  desk.note(`The Scout’s audit is unverified, so the risk is unknown. ${reading.fault}`);
  askForSpec(desk);
}

export function hearReceipts(desk: Desk, audit: OutputOf<'audit'>): void {
  desk.state.audit = audit;
  const faults = audit.facts
    .flatMap(({ receipts }) => receipts)
    .flatMap(({ at, command, fault }) => (fault ? `The receipt \`${at || command}\` fails: ${fault}.` : []));
  if (faults.length === 0 || !desk.remind('scout', faults.join('\n'))) sizeCrew(desk, audit);
}

/** The blast radius decides how much of the crew is needed. */
function sizeCrew(desk: Desk, { finding, radius, file }: OutputOf<'audit'>): void {
  const { state, brief } = desk;
  rememberAudit(desk);
  if (radius === 'question') return end(desk, 'finished', 'The Scout answered alone. Nothing was built.');
  if (finding !== 'actionable')
    return end(desk, 'stopped', `The Scout’s finding is “${finding}”, so nothing was built.`);
  if (radius !== 'one-file' || !file) return askForSpec(desk);

  const onlyFile = file.replace(/^(?:\.|\/workspace)\//, '');
  const slice = {
    title: oneLine(brief.task, 72),
    spec: brief.task,
    proof: `The disk shows a change to ${onlyFile} and to nothing else.`,
    rollback: `Revert ${onlyFile}.`,
    testsBy: 'author' as const,
  };
  state.work = newWork(slice, brief.base, onlyFile);
  startWork(desk);
}
