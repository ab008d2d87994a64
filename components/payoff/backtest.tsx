'use client';

import { useState } from 'react';
import { replayPayoff } from '@/app/actions';
import { Button } from '@/components/ui/button';
import { ErrorMessage } from '@/components/ui/callout';
import { Section } from '@/components/ui/page';
import { Segmented } from '@/components/ui/segmented';
import { useAction } from '@/components/ui/use-action';
import { CARES, type Care } from '@/lib/core/words';
import type { ReplayReport } from '@/lib/planner/replay';
import { BacktestResult } from './backtest-result';

/** Runs only when asked: a replay plans every task afresh, which takes seconds. */
export function Backtest({ taskType }: { taskType: string }) {
  const { run, pending, error } = useAction();
  const [settings, setSettings] = useState({ care: 'high' as Care, referee: true });
  const [result, setResult] = useState<{ settings: typeof settings; report: ReplayReport } | null>(null);

  const replay = () =>
    run(
      () => replayPayoff({ taskType, ...settings }),
      (report) => setResult({ settings, report }),
    );

  return (
    <Section
      title="Backtest"
      description="What the planner would have done on these tasks, knowing only the first quarter and its own tries. It calls no model and costs nothing."
    >
      <div id="backtest" className="flex scroll-mt-32 flex-wrap items-center gap-x-5 gap-y-2">
        <div className="flex items-center gap-2">
          <span className="font-medium">Care</span>
          <Segmented
            label="Care"
            options={CARES}
            value={settings.care}
            onChange={(care) => setSettings({ ...settings, care })}
          />
        </div>
        <label className="flex items-center gap-2">
          <input
            type="checkbox"
            checked={settings.referee}
            onChange={(event) => setSettings({ ...settings, referee: event.target.checked })}
          />
          With a referee
        </label>
        <Button pending={pending} onClick={replay}>
          Run backtest
        </Button>
      </div>
      <ErrorMessage>{error}</ErrorMessage>
      <div aria-live="polite" className="flex flex-col gap-3 empty:hidden">
        {result?.settings === settings && (
          <BacktestResult report={result.report} referee={settings.referee} />
        )}
      </div>
    </Section>
  );
}
