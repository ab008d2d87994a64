import Link from 'next/link';
import type { ReactNode } from 'react';
import { ForOwners } from '@/components/access/role';
import { Panel } from '@/components/ui/page';
import { formatUsd } from '@/lib/core/money';
import { plural } from '@/lib/core/text';
import type { RunSummary } from '@/lib/owner/views';

interface AnswerProps {
  question: ReactNode;
  figure: string;
  note: string;
  href?: string;
}

function Answer({ question, figure, note, href }: AnswerProps) {
  return (
    <div className="relative min-w-0 px-3 py-2.5 has-[a]:hover:bg-subtle/60 sm:px-4 sm:py-3">
      <dt className="text-muted text-xs">{question}</dt>
      <dd className="font-semibold text-base tracking-tight sm:text-xl">
        {href ? (
          <Link href={href} className="after:absolute after:inset-0">
            {figure}
          </Link>
        ) : (
          figure
        )}
      </dd>
      <dd className="text-muted text-xs">{note}</dd>
    </div>
  );
}

interface GlanceProps {
  /** The run of each open card. */
  asking: string[];
  live: RunSummary[];
  todayUsd: number;
  monthUsd: number;
  dailyCapUsd: number | null;
}

/** What needs me, what is running, and what it has cost. */
export function Glance({ asking, live, todayUsd, monthUsd, dailyCapUsd }: GlanceProps) {
  const running = live.filter(({ status }) => status === 'running').length;
  return (
    <Panel role="region" aria-label="At a glance" className="overflow-hidden">
      <dl className="grid grid-cols-3 divide-x">
        <Answer
          question={<ForOwners otherwise="Needs an owner">Needs you</ForOwners>}
          figure={asking.length > 0 ? plural(asking.length, 'card') : 'Nothing'}
          note={asking.length > 0 ? `from ${plural(new Set(asking).size, 'run')}` : 'no card is open'}
        />
        <Answer
          question="Running"
          figure={plural(running, 'run')}
          note={`${live.length - running} waiting or held`}
        />
        <Answer
          question={dailyCapUsd === null ? 'Spent today' : `Spent today, of ${formatUsd(dailyCapUsd)}`}
          figure={formatUsd(todayUsd)}
          note={`${formatUsd(monthUsd)} this month`}
          href="/spend"
        />
      </dl>
    </Panel>
  );
}
