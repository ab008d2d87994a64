import { Code } from '@/components/ui/code';
import { Labelled } from '@/components/ui/facts';
import { shortCommit } from '@/components/ui/format';
import { Markdown } from '@/components/ui/markdown';
import { RefereeResults } from '@/components/work/referee-results';
import { Undelivered } from '@/components/work/strays';
import { WorkDiff } from '@/components/work/work-diff';
import type { RunView } from '@/lib/owner/views';

export function RunResult({ run }: { run: RunView }) {
  const { id, report, referee, commit } = run;
  const revision = [
    run.status,
    commit,
    run.mergedAs,
    run.agents.filter(({ status }) => status === 'idle').length,
  ].join();
  return (
    <>
      <Labelled label="The team’s own account">
        {report ? <Markdown text={report} /> : <p className="text-muted">The team has not reported yet.</p>}
      </Labelled>
      <Undelivered runId={id} revision={revision} />
      <Labelled label="Referee">
        {referee ? (
          <>
            <p className="text-muted">
              <Code>{referee.command}</Code>, signed as <Code>{shortCommit(referee.digest)}</Code>
            </p>
            <RefereeResults before={referee.before} after={referee.after} />
          </>
        ) : (
          <p className="text-muted">This run has none, so only your verdict can verify its result.</p>
        )}
      </Labelled>
      {commit && (
        <Labelled label="Changes">
          <WorkDiff runId={id} revision={commit} />
        </Labelled>
      )}
    </>
  );
}
