import { Badge, type Tone } from '@/components/ui/badge';
import { CodeBlock } from '@/components/ui/code';
import { Disclosure } from '@/components/ui/disclosure';
import { describeNoChange, type TestChange, testGroups } from '@/lib/verify/compare-tests';
import type { Evidence } from '@/lib/verify/types';

/** A longer list starts folded, and so does good news. */
const MAX_UNFOLDED = 5;

const TONES: Record<TestChange, Tone> = {
  failingOldChecks: 'warn',
  newlyFailing: 'bad',
  deleted: 'bad',
  skipped: 'warn',
  flaky: 'warn',
  failingBefore: 'neutral',
  newlyPassing: 'good',
};

export function TestComparison(evidence: Evidence) {
  const groups = testGroups(evidence);
  if (!groups) return null;
  if (groups.length === 0) return <p className="text-muted">{describeNoChange(evidence)}</p>;
  return (
    <ul aria-label="Tests that changed" className="flex flex-col gap-2">
      {groups.map(({ change, label, names }) => (
        <li key={change}>
          <Disclosure
            open={change !== 'newlyPassing' && names.length <= MAX_UNFOLDED}
            summary={
              <Badge tone={TONES[change]}>
                {names.length} {label}
              </Badge>
            }
          >
            <CodeBlock>{names.join('\n')}</CodeBlock>
          </Disclosure>
        </li>
      ))}
    </ul>
  );
}
