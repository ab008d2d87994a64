import { Download, FileText } from 'lucide-react';
import { closingReport } from '@/app/actions';
import { Button } from '@/components/ui/button';
import { buttonStyle } from '@/components/ui/button-style';
import { Dialog } from '@/components/ui/dialog';
import { Markdown } from '@/components/ui/markdown';
import { QueryResult } from '@/components/ui/query-result';
import { Scroller } from '@/components/ui/scroller';
import { useQuery } from '@/components/ui/use-query';

function Report({ runId }: { runId: string }) {
  const { result } = useQuery(runId, () => closingReport({ runId }));
  return (
    <QueryResult result={result}>
      {({ markdown }) => (
        <div className="flex flex-col gap-3">
          <Scroller className="h-[60vh] rounded-lg border p-4">
            <Markdown text={markdown} />
          </Scroller>
          <a
            href={`data:text/markdown;charset=utf-8,${encodeURIComponent(markdown)}`}
            download={`${runId}.md`}
            className={`${buttonStyle()} self-end`}
          >
            <Download /> Download Markdown
          </a>
        </div>
      )}
    </QueryResult>
  );
}

export function ClosingReport({ runId }: { runId: string }) {
  return (
    <Dialog
      wide
      trigger={
        <Button>
          <FileText /> Closing report
        </Button>
      }
      title="Closing report"
      description="Files come from git and spend from the ledger, not from the model."
    >
      {() => <Report runId={runId} />}
    </Dialog>
  );
}
