import { Badge, type Tone } from '@/components/ui/badge';
import { Callout } from '@/components/ui/callout';
import { Code, CodeBlock } from '@/components/ui/code';
import { Disclosure } from '@/components/ui/disclosure';
import { shortCommit } from '@/components/ui/format';
import { findingOf } from '@/lib/supervisor/delivery/wording';
import type { Check } from '@/lib/workspace/types';
import { TestComparison } from './test-comparison';

const RESULTS: Record<Check['result'], { tone: Tone; label: string }> = {
  pass: { tone: 'good', label: 'passed' },
  fail: { tone: 'bad', label: 'failed' },
  broken: { tone: 'warn', label: 'could not run' },
};

/** A success that proves less than a pass. */
const qualified = (label: string) =>
  ({ tone: label === 'no regressions' ? 'neutral' : 'warn', label }) as const;

function CheckResult({ when, check, finding }: { when: string; check: Check | null; finding?: string }) {
  if (!check) return <p className="pl-[1.125rem] text-muted">{when}: not run yet</p>;
  const isQualified = finding && check.result === 'pass' && finding !== 'pass';
  const { tone, label } = isQualified ? qualified(finding) : RESULTS[check.result];
  return (
    <Disclosure
      className="min-w-0 open:basis-full"
      summary={
        <>
          <span className="text-ink">{when}</span>{' '}
          <Badge tone={tone} className="h-auto! min-h-5 shrink! whitespace-normal!">
            {label}
          </Badge>{' '}
          <span className="ml-1 text-xs">
            {shortCommit(check.commit)} · {check.seconds.toFixed(1)} s
          </span>
        </>
      }
    >
      <CodeBlock>{check.output || 'It printed nothing.'}</CodeBlock>
    </Disclosure>
  );
}

export function RefereeResults({ before, after }: { before: Check | null; after: Check | null }) {
  return (
    <div className="flex flex-col gap-2">
      <div className="flex flex-wrap gap-x-6 gap-y-1.5">
        <CheckResult when="Referee before" check={before} />
        <CheckResult when="Referee after" check={after} finding={findingOf({ before, after })} />
      </div>
      <TestComparison before={before} after={after} />
      {before?.result === 'pass' && after?.result === 'pass' && (
        <Callout>
          The referee passed before the work too, so it shows only that nothing it checks broke.
        </Callout>
      )}
      {after && after.restored.length > 0 && (
        <Callout tone="warn">
          The work changed the referee’s own files. They were restored for the check, so these changes are
          unchecked:
          <ul className="mt-1 flex flex-wrap gap-1">
            {after.restored.map((path) => (
              <li key={path}>
                <Code>{path}</Code>
              </li>
            ))}
          </ul>
        </Callout>
      )}
    </div>
  );
}
