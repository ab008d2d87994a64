import { Callout } from '@/components/ui/callout';
import { Code } from '@/components/ui/code';
import { Disclosure } from '@/components/ui/disclosure';
import { shortCommit } from '@/components/ui/format';
import { Markdown } from '@/components/ui/markdown';
import { RefereeResults } from '@/components/work/referee-results';
import { WorkDiff } from '@/components/work/work-diff';
import { CardFrame, type CardProps } from './card-frame';

export function MergeCard({
  detail: { commit, branch, before, after, report },
  ...frame
}: CardProps<'merge'>) {
  const terms = (
    <>
      Merges exactly <Code>{shortCommit(commit)}</Code> into <Code>{branch}</Code>
    </>
  );
  return (
    <CardFrame {...frame} approveLabel="Merge" terms={terms}>
      {before || after ? (
        <RefereeResults before={before} after={after} />
      ) : (
        <Callout tone="warn">No referee checked this work, so it is unverified.</Callout>
      )}
      <Disclosure summary="The team’s own account">
        <Markdown text={report} />
      </Disclosure>
      <WorkDiff runId={frame.card.runId} revision={commit} />
    </CardFrame>
  );
}
