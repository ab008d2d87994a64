import clsx from 'clsx';
import type { AgentStatus, Outcome, RunStatus } from '@/lib/core/words';
import { Badge, type Tone } from './badge';

const DOTS: Record<RunStatus | AgentStatus, string> = {
  running: 'bg-accent',
  working: 'bg-accent',
  waiting: 'border-[1.5px] border-warn',
  held: 'bg-warn',
  idle: 'border-[1.5px] border-muted/70',
  done: 'bg-good',
  failed: 'bg-bad',
  stopped: 'bg-muted',
};

export function Status({ status }: { status: RunStatus | AgentStatus }) {
  return (
    <span className="inline-flex shrink-0 items-center gap-1.5 capitalize">
      <span className={clsx('size-2 rounded-full', DOTS[status])} />
      {status}
    </span>
  );
}

const OUTCOMES: Record<Outcome, { tone: Tone; label: string }> = {
  pass: { tone: 'good', label: 'Passed' },
  fail: { tone: 'bad', label: 'Did not pass' },
  unverified: { tone: 'neutral', label: 'Unverified' },
};

export function OutcomeBadge({ outcome }: { outcome: Outcome }) {
  return <Badge tone={OUTCOMES[outcome].tone}>{OUTCOMES[outcome].label}</Badge>;
}
