import type { Finding } from '@/lib/memory/finding';
import type { Desk } from './desk';
import { allFindings, isSerious, minorsOf } from './findings';
import { type CheckedReceipt, isVerified } from './jobs/receipts';
import { known } from './state';

// Only what Headcount has checked goes into the project's memory.

const citesOf = (receipts: CheckedReceipt[]) => receipts.flatMap(({ cite }) => cite ?? []);

function remember({ effects }: Desk, findings: Finding[], commit: string): void {
  if (findings.length > 0) effects.push({ type: 'remember', findings, commit });
}

export function rememberAudit(desk: Desk): void {
  const facts = known(desk.state.audit).facts.filter(isVerified);
  const findings = facts.map(
    ({ text, receipts }): Finding => ({ kind: 'receipt', text, cites: citesOf(receipts) }),
  );
  remember(desk, findings, desk.brief.base);
}

export function rememberSlice(desk: Desk): void {
  const { work } = desk;
  const { slice, tests, rounds, fate } = work;
  const { commit, changed } = known(work.proof);
  const live = fate && 'deploy' in fate && fate.deploy ? ` Deploy and live check: ${fate.deploy}.` : '';
  const proven = tests
    ? `\`${tests.referee.command}\` failed before the change and passed after it.`
    : `Only ${changed.join(', ')} changed.`;
  const last = rounds.at(-1)?.findings ?? [];
  // Lines cited in an earlier round may have moved since.
  const findings: Finding[] = [
    { kind: 'receipt', text: `${slice.title}: ${proven}${live}`, cites: [] },
    ...allFindings(work)
      .filter((finding) => isSerious(finding) && isVerified(finding))
      .map(
        ({ scenario }): Finding => ({
          kind: 'lesson',
          text: `Review of “${slice.title}” caught: ${scenario}`,
          cites: [],
        }),
      ),
    ...minorsOf(work)
      .filter(isVerified)
      .map(
        (minor): Finding => ({
          kind: 'debt',
          text: minor.scenario,
          cites: last.includes(minor) ? citesOf(minor.receipts) : [],
        }),
      ),
  ];
  remember(desk, findings, commit);
}
