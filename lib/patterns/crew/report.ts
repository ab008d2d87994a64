import { plural } from '@/lib/core/text';
import type { Evidence } from '@/lib/verify/types';
import { verdictOf as refereeVerdict, VERDICT_LABELS } from '@/lib/verify/verdict';
import { allFindings, isDeclined, isSerious, minorsOf, verdictOf } from './findings';
import type { OutputOf } from './jobs/jobs';
import { wasRun } from './jobs/mutations';
import { gateEvidence, suiteEvidence } from './jobs/proof';
import type { CheckedReceipt } from './jobs/receipts';
import { bullets, code, paragraphs, plain, quoted, section } from './markdown';
import type { CheckedFinding, Crew, Work } from './state';

// The crew's evidence as Markdown, for the owner's cards and for the next role.

function receiptText({ at, command, quote, fault, checkedAt }: CheckedReceipt): string {
  const state = fault
    ? `**unverified**: ${fault}`
    : `checked ${checkedAt.slice(0, 16).replace('T', ' ')} UTC`;
  return `${code(at || command)}${quote && ` “${plain(quote)}”`}, ${state}`;
}

const withReceipts = (text: string, receipts: CheckedReceipt[]): string =>
  `${plain(text)} (${receipts.map(receiptText).join('; ')})`;

const findingText = ({ severity, lane, scenario, receipts }: CheckedFinding): string =>
  `**${severity}**, ${lane}: ${withReceipts(scenario, receipts)}`;

export const listFindings = (findings: CheckedFinding[]): string => bullets(findings.map(findingText));

export const auditReport = ({ summary, facts, options, risk }: OutputOf<'audit'>): string =>
  paragraphs(
    quoted(summary),
    section(
      'Facts',
      facts.map(({ text, receipts }) => withReceipts(text, receipts)),
    ),
    section(
      'Options',
      options.map(({ text, odds }) => `${Math.round(100 * odds)}%: ${plain(text)}`),
    ),
    section('Most likely to make the plan wrong', [plain(risk)]),
  );

export const goReport = ({ audit, ahead }: Crew, { slice, author }: Work): string =>
  paragraphs(
    quoted(slice.spec),
    bullets([
      `**Proof:** ${plain(slice.proof)}`,
      `**Rollback:** ${plain(slice.rollback)}`,
      `**Tests:** by ${author === 'lead' ? 'the lead' : 'the test author'}, blind to the code`,
    ]),
    section(
      'Later slices, each with its own GO',
      ahead.map(({ title }) => plain(title)),
    ),
    '### The Scout’s audit',
    audit ? auditReport(audit) : 'It could not be read, so nothing in it is verified.',
  );

export function mutationScore({ mutants }: Work): string {
  const applied = mutants.filter(wasRun);
  const caught = applied.filter(({ fate }) => fate === 'caught');
  return applied.length > 0
    ? `${caught.length} of ${plural(applied.length, 'mutation')} caught`
    : 'no mutation run';
}

function checksOf({ proof, tests, firstContact, author }: Work): string {
  if (!proof) return '';
  const said = (evidence: Evidence) => VERDICT_LABELS[refereeVerdict(evidence).result];
  const { suite, claims, changed, overruled, authorship, faults } = proof;
  const writer = author === 'lead' ? 'the lead' : 'the test author';
  return section('What Headcount checked', [
    `Changed on disk: ${changed.slice(0, 20).map(code).join(', ') || 'nothing'}${changed.length > 20 ? ' and more' : ''}`,
    tests &&
      `Gating tests, ${code(tests.referee.command)}: fail on the base, ${firstContact} at first contact, ${said(gateEvidence(tests, proof))} now`,
    authorship &&
      `Authorship: **${authorship.label}**, by ${writer}${authorship.label === 'grey-box' ? `, who ${plain(authorship.because)}` : ''}`,
    suite && `The project’s referee: ${plain(refereeVerdict(suiteEvidence(proof)).reason)}`,
    ...claims.map(
      ({ command, holds }) => `Claim that ${code(command)} passes: ${holds ? 'confirmed' : '**refuted**'}`,
    ),
    overruled.length > 0 &&
      `The Builder’s edits to ${overruled.map(code).join(', ')} did not count in any check`,
    ...faults.map((fault) => `**Not green:** ${plain(fault.split('\n')[0] ?? '').replace(/:$/, '')}`),
  ]);
}

function callsOf({ build, rounds }: Work): string[] {
  if (build?.calls === null) return ['The Builder did not list its judgement calls.'];
  return (build?.calls ?? []).map(({ text, blocker }, index) => {
    const ruled = rounds.at(-1)?.rulings.find(({ call }) => call === index + 1);
    const ruling = ruled ? `**${ruled.ruling}ed**: ${plain(ruled.reason)}` : '**not ruled on**';
    return `${blocker ? 'BLOCKER-class: ' : ''}${plain(text)} (${ruling})`;
  });
}

export function sliceReport(work: Work): string {
  const { slice, rounds, mutants, proof, onlyFile } = work;
  const last = rounds.at(-1);
  const findings = allFindings(work);
  const minors = minorsOf(work);
  return paragraphs(
    last && last.commit === proof?.commit
      ? `**${verdictOf(last)}** on ${code(last.commit.slice(0, 7))}, after ${plural(rounds.length, 'review round')}, with ${mutationScore(work)}.`
      : `**Not reviewed.**${onlyFile ? ' The Scout sized this as one reversible file.' : ''}`,
    last?.said === 'CHANGES-REQUIRED' &&
      verdictOf(last) !== last.said &&
      'The Reviewer asked for changes, but named no BLOCKER or HIGH.',
    checksOf(work),
    section(
      'Mutations',
      mutants.map(({ fate, defence, path }) => `**${fate}**: ${plain(defence)} (${code(path)})`),
    ),
    section('Flagged calls', callsOf(work)),
    section('Findings that required changes', findings.filter(isSerious).map(findingText)),
    section('Minors, recorded for the deploy', minors.map(findingText)),
    section(
      'Declined: polish without field evidence',
      findings.filter(isDeclined).map(({ scenario }) => plain(scenario)),
    ),
    section('Rollback', [plain(slice.rollback)]),
  );
}

export function fateText({ fate }: Work): string {
  if (!fate || !('deploy' in fate)) return 'Not merged';
  const deploy = {
    pass: ', deployed and checked live',
    fail: '; unverified, since the deploy or its live check failed',
    denied: '; unverified, since it was not deployed',
  };
  return `${fate.fate === 'merged' ? 'Merged' : 'Published'}${fate.deploy ? deploy[fate.deploy] : ''}`;
}

export function closingReport({ ended, closed, work, ahead, audit }: Crew): string {
  const begun = [...closed, ...(work?.proof ? [work] : [])];
  return paragraphs(
    ended?.text,
    ...begun.flatMap((each) => [`## ${plain(each.slice.title)}`, `${fateText(each)}.`, sliceReport(each)]),
    section(
      'Not begun',
      ahead.map(({ title }) => plain(title)),
    ),
    begun.length === 0 && audit && auditReport(audit),
  );
}
