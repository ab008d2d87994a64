import type { Reported } from '@/lib/supervisor/pattern';
import { type Desk, handleOf } from './desk';
import { end } from './ending';
import { citedTo, findingsFor } from './findings';
import { buildForm, testsForm } from './forms';
import type { OutputOf } from './jobs/jobs';
import { auditReport, listFindings } from './report';

/** The Builder and the test author work at once, and neither is told anything of the other. */
export function startWork(desk: Desk): void {
  const { work } = desk;
  askBuilder(desk, { findings: listFindings(findingsFor(work, 'code')) });
  if (!work.onlyFile) askAuthor(desk);
}

/** Once the tests have met the code, the Builder's checkout has them too. */
export function askBuilder(desk: Desk, why: object, at = desk.work.proof?.commit ?? desk.work.base): void {
  const { state, work } = desk;
  state.phase = 'build';
  work.build = null;
  const audit = state.audit && auditReport(state.audit);
  const command = work.proof && work.tests?.referee.command;
  desk.summon('builder', 'build', { ...work, ...why, audit, command }, at);
}

export function askAuthor(desk: Desk, faults: string[] = []): void {
  const { state, work } = desk;
  state.phase = 'build';
  work.testsAre = 'being written';
  const fixtures = state.audit?.facts.flatMap(({ receipts }) => receipts).filter(({ output }) => output);
  const findings = listFindings(findingsFor(work, 'tests'));
  const { slice, remark, tests, base } = work;
  desk.summon(work.author, 'tests', { slice, remark, fixtures, findings, faults }, tests?.commit ?? base);
}

export function hearBuilder(desk: Desk, { report, commit }: Reported): void {
  const reading = desk.read('builder', report, buildForm);
  if (!reading) return;
  desk.work.build = {
    commit,
    ...('value' in reading ? reading.value : { claims: [], calls: null, dispute: '' }),
  };
  join(desk);
}

export function hearAuthor(desk: Desk, { report, commit }: Reported): void {
  const { author, base } = desk.work;
  const reading = desk.read(author, report, testsForm);
  if (!reading) return;
  if ('fault' in reading) return abandonTests(desk, reading.fault);
  desk.run('admitTests', { base, work: commit, command: reading.value.command });
}

export function hearAdmission(desk: Desk, admission: OutputOf<'admitTests'>): void {
  const { work } = desk;
  if ('fault' in admission) {
    if (!desk.remind(work.author, admission.fault)) abandonTests(desk, admission.fault);
    return;
  }
  work.tests = admission.value;
  work.testsAre = 'ready';
  work.gated = [...new Set([...work.gated, ...work.tests.paths])];
  desk.note(`The gating tests, \`${work.tests.referee.command}\`, fail on the base, as they must.`);
  join(desk);
}

export function abandonTests(desk: Desk, fault: string): void {
  if (desk.work.author === 'lead') return end(desk, 'failed', `The slice has no gating tests. ${fault}`);
  desk.work.testsAre = 'abandoned';
  desk.note(`The test author has failed. ${fault}`);
  join(desk);
}

/** The lead may stand in for the test author only while it has not read the implementation. */
export function hearLeadExposure(desk: Desk, authorship: OutputOf<'exposure'>): void {
  if (authorship.label === 'grey-box')
    return end(
      desk,
      'failed',
      `The test author failed, and the lead cannot stand in: it ${authorship.because}.`,
    );
  desk.work.author = 'lead';
  askAuthor(desk);
}

/** Goes on once both lanes are in. */
function join(desk: Desk): void {
  const { state, work, brief } = desk;
  const { build, base, tests, author } = work;
  if (!build || work.testsAre === 'being written') return;
  if (work.testsAre === 'abandoned')
    return desk.run('exposure', {
      handle: brief.head,
      base,
      built: build.commit,
      cited: citedTo(work, ['spec']),
    });

  state.phase = 'proof';
  const cited = citedTo(work, author === 'lead' ? ['tests', 'spec'] : ['tests']);
  desk.run('prove', {
    title: work.slice.title,
    base,
    built: build.commit,
    claims: build.claims,
    gating: tests && { tests, paths: work.gated, author: handleOf(author, brief), cited },
    isLast: state.ahead.length === 0,
  });
}
