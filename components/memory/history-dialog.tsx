'use client';

import { History } from 'lucide-react';
import { factHistory } from '@/app/actions';
import { Dialog } from '@/components/ui/dialog';
import { IconButton } from '@/components/ui/icon-button';
import { QueryResult } from '@/components/ui/query-result';
import { useQuery } from '@/components/ui/use-query';
import { FactSummary } from './fact-summary';

function Versions({ factId }: { factId: string }) {
  const { result } = useQuery(factId, () => factHistory({ factId }));
  return (
    <QueryResult result={result}>
      {(versions) => (
        <ol className="divide-y border-t">
          {versions.map((version) => (
            <li key={version.id} className="py-3 last:pb-0">
              <FactSummary fact={version} />
            </li>
          ))}
        </ol>
      )}
    </QueryResult>
  );
}

export function HistoryDialog({ factId }: { factId: string }) {
  return (
    <Dialog
      trigger={<IconButton label="History" Icon={History} />}
      title="History"
      description="Every version of this fact, newest first. Agents are told only the current one."
    >
      {() => <Versions factId={factId} />}
    </Dialog>
  );
}
