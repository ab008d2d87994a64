import { Badge, type Tone } from '@/components/ui/badge';
import { Callout } from '@/components/ui/callout';
import { CodeBlock } from '@/components/ui/code';
import { Disclosure } from '@/components/ui/disclosure';
import { shortCommit } from '@/components/ui/format';
import type { Evidence, Observation } from '@/lib/verify/types';
import { describeBaseline, type Verdict, verdictOf } from '@/lib/verify/verdict';
import { TestComparison } from './test-comparison';

const RESULTS: Record<Observation['result'], { tone: Tone; label: string }> = {
  pass: { tone: 'good', label: 'passed' },
  fail: { tone: 'bad', label: 'failed' },
  broken: { tone: 'warn', label: 'could not run' },
};

const VERDICTS = {
  pass: { tone: 'neutral', label: 'Pass.' },
  fail: { tone: 'bad', label: 'Fail.' },
  unproven: { tone: 'neutral', label: 'Unproven.' },
  'checks-changed': { tone: 'warn', label: 'Yours to judge.' },
} as const satisfies Record<Verdict['result'], object>;

function RunOutput({ when, run }: { when: string; run: (Observation & { commit?: string }) | null }) {
  if (!run) return <p className="pl-[1.125rem] text-muted">{when}: not run yet</p>;
  const { tone, label } = RESULTS[run.result];
  return (
    <Disclosure
      className="min-w-0 open:basis-full"
      summary={
        <>
          <span className="text-ink">{when}</span> <Badge tone={tone}>{label}</Badge>{' '}
          <span className="ml-1 text-xs">
            {run.commit && `${shortCommit(run.commit)} · `}
            {run.seconds.toFixed(1)} s
          </span>
        </>
      }
    >
      <CodeBlock>{run.output || 'It printed nothing.'}</CodeBlock>
    </Disclosure>
  );
}

function VerdictLine(evidence: Evidence) {
  const { before, after } = evidence;
  if (!after)
    return before && <p className="wrap-anywhere text-muted">The referee {describeBaseline(before)}</p>;
  const { result, reason } = verdictOf(evidence);
  const { tone, label } = VERDICTS[result];
  return (
    <Callout tone={tone} className="wrap-anywhere">
      <strong className="font-medium">{label}</strong> {reason}
    </Callout>
  );
}

export function RefereeResults({ before, after }: Evidence) {
  const isUntouched = after?.changed?.length === 0;
  return (
    <div className="flex flex-col gap-2">
      <VerdictLine before={before} after={after} />
      <div className="flex flex-wrap gap-x-6 gap-y-1.5">
        <RunOutput when="Referee before" run={before} />
        {!isUntouched && <RunOutput when="Referee after" run={after} />}
        {after?.withBaseChecks && <RunOutput when="With the old checks" run={after.withBaseChecks} />}
      </div>
      {!isUntouched && <TestComparison before={before} after={after} />}
    </div>
  );
}
