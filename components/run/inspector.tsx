import dynamic from 'next/dynamic';
import { Tabs } from 'radix-ui';
import { ForOwners } from '@/components/access/role';
import type { Replay } from '@/components/timeline/replay';
import { Transcript } from '@/components/transcript/transcript';
import { Loading } from '@/components/ui/page';
import { WorkDiff } from '@/components/work/work-diff';
import { hasEnded } from '@/lib/core/words';
import type { AgentView } from '@/lib/owner/views';
import { AgentBar } from './agent-bar';
import { MessageBox } from './message-box';
import { RunBrief } from './run-brief';
import type { RunProps } from './run-props';
import { RunResult } from './run-result';

const RunTimeline = dynamic(() => import('@/components/timeline/timeline'), { loading: () => <Loading /> });

const TABS = ['Transcript', 'Diff', 'Result', 'Timeline', 'Plan'];
const SCROLLING = 'min-h-0 flex-1 space-y-4 overflow-y-auto p-4 -outline-offset-2';

export const isAgentTab = (tab: string | undefined) => tab === 'Transcript' || tab === 'Diff';

interface InspectorProps extends RunProps {
  agent: AgentView;
  tab: string;
  onTabChange: (tab: string) => void;
  onReplay: (replay: Replay | undefined) => void;
}

/** The chosen agent's transcript and diff, and the run's result, timeline and plan. */
export function Inspector({ run, onChanged, agent, tab, onTabChange, onReplay }: InspectorProps) {
  const { handle } = agent;
  return (
    <Tabs.Root value={tab} onValueChange={onTabChange} className="flex size-full flex-col bg-surface">
      <Tabs.List aria-label="Details" className="flex h-10 shrink-0 gap-5 border-b px-4">
        {TABS.map((name) => (
          <Tabs.Trigger
            key={name}
            value={name}
            className="-mb-px border-transparent border-b-2 font-medium text-muted -outline-offset-2 hover:text-ink aria-selected:border-accent aria-selected:text-ink"
          >
            {name}
          </Tabs.Trigger>
        ))}
      </Tabs.List>
      {isAgentTab(tab) && <AgentBar key={handle} run={run} agent={agent} onChanged={onChanged} />}
      <Tabs.Content value="Transcript" className="flex min-h-0 flex-1 flex-col -outline-offset-2">
        <Transcript key={handle} runId={run.id} agent={agent} />
      </Tabs.Content>
      <Tabs.Content value="Diff" className={SCROLLING}>
        <WorkDiff
          key={handle}
          runId={run.id}
          handle={handle}
          revision={`${agent.messageCount} ${agent.status}`}
        />
      </Tabs.Content>
      <Tabs.Content value="Result" className={SCROLLING}>
        <RunResult run={run} />
      </Tabs.Content>
      <Tabs.Content value="Timeline" className={SCROLLING}>
        <RunTimeline run={run} onReplay={onReplay} />
      </Tabs.Content>
      <Tabs.Content value="Plan" className={SCROLLING}>
        <RunBrief run={run} />
      </Tabs.Content>
      {/* Always mounted, so that a half-written message outlives a change of tab. */}
      <ForOwners>
        <div className="border-t px-4 py-2.5">
          <MessageBox runId={run.id} handle={handle} runHasEnded={hasEnded(run.status)} onSent={onChanged} />
        </div>
      </ForOwners>
    </Tabs.Root>
  );
}
