'use client';

import dynamic from 'next/dynamic';
import { diff } from '@/app/actions';
import { Loading } from '@/components/ui/page';
import { QueryResult } from '@/components/ui/query-result';
import { useQuery } from '@/components/ui/use-query';

const DiffViewer = dynamic(() => import('./diff-viewer'), { loading: () => <Loading /> });

interface WorkDiffProps {
  runId: string;
  /** Left out, the run's result. */
  handle?: string;
  /** Changes when the work may have. */
  revision: string;
}

export function WorkDiff({ runId, handle, revision }: WorkDiffProps) {
  const { result } = useQuery(revision, () => diff({ runId, handle }), 150);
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
