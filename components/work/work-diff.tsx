'use client';

import dynamic from 'next/dynamic';
import type { ReactNode } from 'react';
import { cardDiff, diff } from '@/app/actions';
import { Loading } from '@/components/ui/page';
import { QueryResult } from '@/components/ui/query-result';
import type { ActionResult } from '@/components/ui/use-action';
import { useQuery } from '@/components/ui/use-query';
import type { Diff } from '@/lib/workspace/types';

const DiffViewer = dynamic(() => import('./diff-viewer'), { loading: () => <Loading /> });

interface WorkDiffProps {
  runId: string;
  /** Left out, the run's result. */
  handle?: string;
  /** Changes when the work may have. */
  revision: string;
}

function LoadedDiff({ result }: { result: ActionResult<Diff> | undefined }) {
  return (
    <QueryResult result={result}>
      {(work) =>
        work.files.length > 0 ? (
          <DiffViewer diff={work} />
        ) : (
          <p className="text-muted">No file has changed.</p>
        )
      }
    </QueryResult>
  );
}

export function WorkDiff({ runId, handle, revision }: WorkDiffProps) {
  return <LoadedDiff result={useQuery(revision, () => diff({ runId, handle }), 150).result} />;
}

interface CardDiffProps {
  cardId: string;
  /** The files that the owner is asked about. */
  checks: string[];
  inSource?: string[];
  children: ReactNode;
}

/** All that approving a merge card would bring in: the checks above `children`, and the other files below. */
export function CardDiff({ cardId, checks, inSource, children }: CardDiffProps) {
  const { result } = useQuery(cardId, () => cardDiff({ cardId }));
  if (checks.length === 0)
    return (
      <>
        {children}
        <LoadedDiff result={result} />
      </>
    );

  const part = (work: Diff, ofChecks: boolean): Diff => ({
    ...work,
    files: work.files.filter(({ path }) => checks.includes(path) === ofChecks),
  });
  const rest = result?.ok && part(result.value, false);
  return (
    <>
      <QueryResult result={result}>
        {(work) => <DiffViewer diff={part(work, true)} label="Changed checks" inSource={inSource} />}
      </QueryResult>
      {children}
      {rest && rest.files.length > 0 && (
        <DiffViewer diff={{ ...rest, truncated: false }} label="Other changed files" />
      )}
    </>
  );
}
