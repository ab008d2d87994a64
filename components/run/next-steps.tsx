import { GitBranch, GitMerge, Rocket } from 'lucide-react';
import type { ReactNode } from 'react';
import { offerDeploy, offerMerge, verdict } from '@/app/actions';
import { ForOwners } from '@/components/access/role';
import { Button } from '@/components/ui/button';
import { ErrorMessage } from '@/components/ui/callout';
import { Code } from '@/components/ui/code';
import { shortCommit } from '@/components/ui/format';
import { Panel } from '@/components/ui/page';
import { useAction } from '@/components/ui/use-action';
import { hasEnded } from '@/lib/core/words';
import { deployState, isLive } from '@/lib/supervisor/delivery/wording';
import type { RunProps } from './run-props';

/** Hidden while a card above it is loading, since that card will push it down. */
function Step({ text, children }: { text: ReactNode; children?: ReactNode }) {
  return (
    <Panel className="flex shrink-0 flex-wrap items-center gap-2 px-4 py-2 peer-has-data-loading/card:invisible">
      <p className="flex-1 basis-48 py-1">{text}</p>
      {children}
    </Panel>
  );
}

/** What became of the work, and what the owner can still do about it. */
export function NextSteps({ run, onChanged }: RunProps) {
  const action = useAction();
  const runId = run.id;
  const { published, deploy } = run.delivery ?? {};
  const isAsked = run.cards.some(({ kind, status }) => kind === 'deploy' && status === 'open');
  const button = (label: string, command: () => ReturnType<typeof verdict>) => (
    <ForOwners>
      <Button size="small" disabled={action.pending} onClick={() => action.run(command, onChanged)}>
        {label}
      </Button>
    </ForOwners>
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
      {deploy && !isAsked && (
        <Step
          text={
            <>
              <Rocket className={`mr-1.5 inline size-4 ${isLive(deploy.last) ? 'text-good' : 'text-warn'}`} />
              {deployState(deploy.last)}
            </>
          }
        >
          {hasEnded(run.status) &&
            !isLive(deploy.last) &&
            deploy.last?.ending !== 'running' &&
            button('Offer deploy', () => offerDeploy({ runId }))}
        </Step>
      )}
      {published && (
        <Step
          text={
            <>
              <GitBranch className="mr-1.5 inline size-4 text-good" />
              On the branch <Code>{published.branch}</Code>{' '}
              {published.pullRequest && (
                <a href={published.pullRequest} rel="noreferrer" className="link">
                  View pull request
                </a>
              )}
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
        <ForOwners>
          <Step text="Did this meet the need? Your verdict teaches the planner.">
            {button('Pass', () => verdict({ runId, verdict: 'pass' }))}
            {button('Fail', () => verdict({ runId, verdict: 'fail' }))}
          </Step>
        </ForOwners>
      )}
      <ErrorMessage>{action.error}</ErrorMessage>
    </>
  );
}
