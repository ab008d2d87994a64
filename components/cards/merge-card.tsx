import { ForOwners, useIsOwner } from '@/components/access/role';
import { Callout } from '@/components/ui/callout';
import { Code } from '@/components/ui/code';
import { Disclosure } from '@/components/ui/disclosure';
import { formatModel, shortCommit } from '@/components/ui/format';
import { Markdown } from '@/components/ui/markdown';
import { useDraft } from '@/components/ui/use-draft';
import { Commenting, type LineComment } from '@/components/work/line-comments';
import { OwnerCopy } from '@/components/work/owner-copy';
import { RefereeResults } from '@/components/work/referee-results';
import { LeftOut, Suspects } from '@/components/work/strays';
import { CardDiff } from '@/components/work/work-diff';
import type { CommitChoice } from '@/lib/supervisor/delivery/types';
import { checksToJudge, verdictOf } from '@/lib/verify/verdict';
import { CardFrame } from './card-frame';
import type { CardProps, Decidable } from './card-props';
import { CommitFields } from './commit-fields';
import { Publish, SendBack } from './merge-alternatives';

export function MergeCard({ detail, onDecided, ...given }: CardProps<'merge'>) {
  const { commit, branch, before, after, report, notes, conflicts, assignmentId, nextModel } = detail;
  const [typedComments, setComments] = useDraft<LineComment[]>(`${given.card.id}/comments`);
  const [typedChoice, setChoice] = useDraft<Required<CommitChoice>>(`${given.card.id}/commit`);
  const comments = typedComments ?? [];
  const choice = typedChoice ?? {
    message: detail.message ?? detail.title,
    keepCommits: detail.keepCommits ?? false,
  };
  const wanted = choice.keepCommits ? { keepCommits: true } : choice;
  const frame: Decidable = {
    ...given,
    onDecided(run) {
      for (const forget of [setComments, setChoice]) forget(null);
      onDecided(run);
    },
  };
  const isOwner = useIsOwner();
  const asksAboutChecks = verdictOf(detail).result === 'checks-changed';
  const sendBack = <SendBack {...frame} comments={comments.filter(({ text }) => text.trim())} />;
  const wrong = {
    hint: `It counts as a failure${nextModel ? `, and ${formatModel(nextModel)} tries next` : ''}.`,
    isDefault: asksAboutChecks,
  };
  const denyWarning = !nextModel && !assignmentId && (
    <div className="flex flex-wrap items-center justify-between gap-2">
      <p>Denying ends the job. Send back gets a fix.</p>
      {sendBack}
    </div>
  );
  const terms = (
    <>
      Merges exactly the files of <Code>{shortCommit(commit)}</Code> into <Code>{branch}</Code>
    </>
  );
  return (
    <CardFrame
      {...frame}
      approveLabel={asksAboutChecks ? 'They are right: merge' : 'Merge'}
      wrong={wrong}
      denyWarning={denyWarning}
      commit={wanted}
      terms={terms}
    >
      <Suspects strays={detail} />
      <Commenting value={isOwner ? { comments, setComments } : null}>
        <CardDiff cardId={frame.card.id} checks={checksToJudge(detail)} inSource={after?.inSource}>
          <ForOwners>
            <div className="flex flex-wrap gap-2">
              {sendBack}
              <Publish {...frame} commit={wanted} />
              <OwnerCopy runId={frame.card.runId} onChanged={frame.onDecided} />
            </div>
          </ForOwners>
          <LeftOut runId={frame.card.runId} strays={detail} />
          {notes.length > 0 && <Callout>{notes.join(' ')}</Callout>}
          {conflicts.length > 0 && (
            <Callout tone="warn" className="wrap-anywhere">
              It conflicts with {branch} in {conflicts.join(', ')}.
            </Callout>
          )}
          {before || after ? (
            <RefereeResults before={before} after={after} />
          ) : (
            <Callout tone="warn">No referee checked this work, so it is unverified.</Callout>
          )}
          <Disclosure
            summary={assignmentId ? 'Evidence and verdict' : 'The team’s own account'}
            open={!!assignmentId}
          >
            <Markdown text={report} />
          </Disclosure>
          <CommitFields choice={choice} onChange={isOwner ? setChoice : undefined} />
        </CardDiff>
      </Commenting>
    </CardFrame>
  );
}
