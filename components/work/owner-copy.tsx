import { FolderGit2 } from 'lucide-react';
import { checkout, handBack } from '@/app/actions';
import { Button } from '@/components/ui/button';
import { CodeBlock } from '@/components/ui/code';
import { Dialog } from '@/components/ui/dialog';
import { Form, FormError, SubmitButton } from '@/components/ui/form';
import { QueryResult } from '@/components/ui/query-result';
import { useQuery } from '@/components/ui/use-query';
import type { RunView } from '@/lib/owner/views';

interface OwnerCopyProps {
  runId: string;
  onChanged: (run: RunView) => void;
}

function CopyForm({ runId, onChanged }: OwnerCopyProps) {
  const { result } = useQuery(runId, () => checkout({ runId }));
  return (
    <QueryResult result={result}>
      {({ path }) => (
        <Form
          action={() => handBack({ runId, from: path })}
          onDone={onChanged}
          className="flex flex-col gap-4"
        >
          <CodeBlock>{path}</CodeBlock>
          <FormError />
          <SubmitButton className="self-end">Hand back my commits</SubmitButton>
        </Form>
      )}
    </QueryResult>
  );
}

export function OwnerCopy(props: OwnerCopyProps) {
  return (
    <Dialog
      trigger={
        <Button size="small">
          <FolderGit2 /> Try it yourself
        </Button>
      }
      title="Your copy of this work"
      description="It is on the machine that runs Headcount. Commit there and hand it back, and the referee is run again for a fresh card."
    >
      {() => <CopyForm {...props} />}
    </Dialog>
  );
}
