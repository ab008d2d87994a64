'use client';

import clsx from 'clsx';
import dynamic from 'next/dynamic';
import { useRouter } from 'next/navigation';
import { useCallback, useState } from 'react';
import { CardStack } from '@/components/cards/card-stack';
import type { ModelChoice } from '@/components/plan/steering-fields';
import type { Replay } from '@/components/timeline/replay';
import { TrafficFeed } from '@/components/traffic/traffic-feed';
import { Callout } from '@/components/ui/callout';
import { Pane } from '@/components/ui/pane';
import { Scroller } from '@/components/ui/scroller';
import { hasEnded } from '@/lib/core/words';
import type { RunView } from '@/lib/owner/views';
import { Inspector, isAgentTab } from './inspector';
import { NextSteps } from './next-steps';
import { PatternBoards } from './pattern-boards';
import { Decisions, RunNeed } from './run-brief';
import { RunHeader } from './run-header';
import { useLiveRun } from './use-live-run';

const OrgChart = dynamic(() => import('@/components/org-chart/org-chart'), {
  ssr: false,
  loading: () => (
    <Pane title="Org chart" className="size-full">
      <div className="flex-1 bg-canvas" />
    </Pane>
  ),
});

function BeforeWork({ run: { report, status, chores } }: { run: RunView }) {
  if (report || hasEnded(status)) return <Callout role="status">{report ?? 'No agent was started.'}</Callout>;
  return (
    <Callout role="status">
      <p className="font-medium">{chores.join(' · ') || 'Getting the team ready'}…</p>
      <p className="text-muted">
        This can take minutes on a large project. It goes on if you leave this page.
      </p>
    </Callout>
  );
}

export function RunScreen({ initial, models }: { initial: RunView; models: ModelChoice[] }) {
  const router = useRouter();
  const [run, accept] = useLiveRun(initial);
  const [handle, setHandle] = useState<string>();
  const [tab, setTab] = useState<string>();
  const [replay, setReplay] = useState<Replay>();
  const shown = replay ?? run;

  const select = useCallback((next: string) => {
    setHandle(next);
    setTab((before) => (isAgentTab(before) ? before : 'Transcript'));
  }, []);
  const onChanged = (view: RunView) => (view.id === run.id ? accept(view) : router.push(`/runs/${view.id}`));

  // The head of a vote or a market may never speak, so the first who has is shown until the owner chooses.
  const agent =
    run.agents.find((member) => (handle ? member.handle === handle : member.messageCount > 0)) ??
    run.agents[0];
  const openCards = run.cards.filter(({ status }) => status === 'open');
  const header = <RunHeader run={run} onChanged={onChanged} />;
  const cardStack = <CardStack cards={openCards} models={models} onDecided={onChanged} />;

  // Until the plan is approved there is no work to watch, and watching would spoil a blind comparison.
  const isComparing = openCards.some(({ detail }) => detail.kind === 'gate' && detail.choices);
  if (!agent || isComparing || openCards[0]?.kind === 'plan') {
    return (
      <>
        {header}
        <div
          className={clsx('mx-auto flex flex-col gap-5 px-4 py-6', isComparing ? 'max-w-6xl' : 'max-w-3xl')}
        >
          {cardStack}
          {openCards.length === 0 && <BeforeWork run={run} />}
          <RunNeed run={run} />
          <Decisions cards={run.cards} />
        </div>
      </>
    );
  }

  return (
    <div className="flex flex-col lg:h-[calc(100dvh-3rem)] lg:min-h-[38rem]">
      {header}
      <div className="grid min-h-0 flex-1 grid-cols-1 lg:grid-cols-[minmax(0,6fr)_minmax(0,5fr)] lg:grid-rows-[fit-content(62%)_minmax(0,1fr)]">
        <div className="flex min-h-0 flex-col gap-2 border-b p-3 empty:hidden lg:col-start-2 lg:max-h-[calc(66dvh-5rem)]">
          {cardStack}
          <NextSteps run={run} onChanged={onChanged} />
        </div>
        <div className="flex min-h-0 flex-col lg:col-start-1 lg:row-span-2 lg:row-start-1 lg:border-r">
          <div className={run.agents.length > 1 ? 'h-80 lg:h-auto lg:min-h-0 lg:flex-[5]' : 'h-44 shrink-0'}>
            <OrgChart agents={shown.agents} selected={agent.handle} onSelect={select} />
          </div>
          <Scroller className="shrink-0 border-b empty:hidden lg:max-h-[32%]">
            <PatternBoards {...run} />
          </Scroller>
          <TrafficFeed
            lines={shown.traffic}
            onSelect={select}
            className="max-lg:h-80 lg:flex-[4] lg:border-b-0"
          />
        </div>
        <div className="min-h-0 max-lg:h-[36rem] lg:col-start-2 lg:row-start-2">
          <Inspector
            run={run}
            onChanged={onChanged}
            agent={agent}
            tab={tab ?? (hasEnded(run.status) ? 'Result' : 'Transcript')}
            onTabChange={setTab}
            onReplay={setReplay}
          />
        </div>
      </div>
    </div>
  );
}
