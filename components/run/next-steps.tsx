import { GitMerge } from 'lucide-react';
import type { ReactNode } from 'react';
import { offerMerge, verdict } from '@/app/actions';
import { Button } from '@/components/ui/button';
import { ErrorMessage } from '@/components/ui/callout';
import { Code } from '@/components/ui/code';
import { shortCommit } from '@/components/ui/format';
import { Panel } from '@/components/ui/page';
import { useAction } from '@/components/ui/use-action';
import type { RunProps } from './run-props';

function Step({ text, children }: { text: ReactNode; children?: ReactNode }) {
  return (
    <Panel className="flex shrink-0 flex-wrap items-center gap-2 px-4 py-2">
      <p className="flex-1 basis-48 py-1">{text}</p>
      {children}
    </Panel>
  );
}

/** What became of the work, and what the owner can still do about it. */
export function NextSteps({ run, onChanged }: RunProps) {
  const action = useAction();
  const runId = run.id;
  const button = (label: string, command: () => ReturnType<typeof verdict>) => (
    <Button size="small" disabled={action.pending} onClick={() => action.run(command, onChanged)}>
      {label}
    </Button>
  );

  return (
    <>
      {run.mergedAs && (
        <Step
          text={
            <>
              <GitMerge className="mr-1.5 inline size-4 text-good" />
              Merged into your repository as <Code>{shortCommit(run.mergedAs)}</Code>
            </>
          }
        />
      )}
      {run.canOfferMerge && (
        <Step text="This run’s work is saved, and has not been merged.">
          {button('Offer merge', () => offerMerge({ runId }))}
        </Step>
      )}
      {run.canGiveVerdict && (
        <Step text="Did this meet the need? Your verdict teaches the planner.">
          {button('Pass', () => verdict({ runId, verdict: 'pass' }))}
          {button('Fail', () => verdict({ runId, verdict: 'fail' }))}
        </Step>
      )}
      <ErrorMessage>{action.error}</ErrorMessage>
    </>
  );
}
