import { Disclosure } from '@/components/ui/disclosure';
import { Panel, Section } from '@/components/ui/page';
import type { Findings } from '@/lib/calibration/advice';
import { percent } from '@/lib/planner/wording';
import { StandingsChart } from './standings-chart';

export function FindingsSection({ findings, isFinal }: { findings: Findings; isFinal: boolean }) {
  const dependsOnCare = new Set(findings.advice.map(({ use }) => use)).size > 1;
  return (
    <Section title={isFinal ? 'Result' : 'Result so far'} description="The planner has these rows already.">
      <Panel>
        <p className="px-4 pt-3 font-medium">{findings.sentence}</p>
        <StandingsChart standings={findings.standings} />
        <Disclosure summary="Advice for each care" open={dependsOnCare} className="border-t px-4 py-2.5">
          <dl className="divide-y">
            {findings.advice.map(({ care, use, sure, saving, toSettle }) => (
              <div key={care} className="grid gap-x-4 py-2 sm:grid-cols-[4rem_14rem_1fr]">
                <dt className="text-muted capitalize">{care}</dt>
                <dd>
                  <span className="font-medium">{use}</span>, {percent(sure)} sure
                </dd>
                <dd className="text-muted">
                  {saving} {toSettle}
                </dd>
              </div>
            ))}
          </dl>
        </Disclosure>
      </Panel>
    </Section>
  );
}
