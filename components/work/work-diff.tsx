'use client';

import dynamic from 'next/dynamic';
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

function LoadedDiff({ result, first }: { result: ActionResult<Diff> | undefined; first?: string[] }) {
  return (
    <QueryResult result={result}>
      {(work) =>
        work.files.length > 0 ? (
          <DiffViewer diff={work} first={first} />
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

/** All that approving a merge card would bring in, with the paths in `first` leading. */
export function CardDiff({ cardId, first }: { cardId: string; first: string[] }) {
  return <LoadedDiff result={useQuery(cardId, () => cardDiff({ cardId })).result} first={first} />;
}
