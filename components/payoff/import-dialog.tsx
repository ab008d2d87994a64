'use client';

import { Upload } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { useState } from 'react';
import { Button } from '@/components/ui/button';
import { ErrorMessage } from '@/components/ui/callout';
import { Dialog } from '@/components/ui/dialog';
import { Field, Input } from '@/components/ui/field';
import { Loading } from '@/components/ui/page';
import { type ActionResult, useAction } from '@/components/ui/use-action';
import type { ImportReport } from '@/lib/payoff/import';
import { FILE_TOO_LARGE, MAX_FILE_BYTES, MAX_FILE_ROWS } from '@/lib/payoff/limits';
import { counted, payoffPath } from './format';
import { ImportSummary } from './import-summary';

async function upload(file: File, preview: boolean): Promise<ActionResult<ImportReport>> {
  if (file.size > MAX_FILE_BYTES) return { ok: false, error: FILE_TOO_LARGE };
  const response = await fetch(`/payoff/import${preview ? '?preview' : ''}`, { method: 'POST', body: file });
  if (response.status === 401)
    return { ok: false, error: 'You are signed out. Reload the page and sign in.' };
  return response.json();
}

function ImportForm({ close }: { close: () => void }) {
  const router = useRouter();
  const { run, pending, error } = useAction();
  const [read, setRead] = useState<{ file: File; report: ImportReport } | null>(null);

  function preview(file: File | undefined) {
    setRead(null);
    if (!file) return;
    run(
      () => upload(file, true),
      (report) => setRead({ file, report }),
    );
  }

  function confirm(file: File) {
    run(
      () => upload(file, false),
      (report) => {
        setRead({ file, report });
        router.refresh();
      },
    );
  }

  function showImported([first]: ImportReport['sample']) {
    close();
    if (first) router.push(payoffPath(first.taskType));
  }

  return (
    <div className="flex flex-col gap-4">
      <Field
        label="CSV file"
        hint={`Columns: task_type, task_id, pattern, model, width, success, cost_usd. Leave a cost blank if it is unknown. Up to ${MAX_FILE_BYTES / 2 ** 20} MB and ${counted(MAX_FILE_ROWS, 'row')}.`}
      >
        <Input
          type="file"
          accept=".csv,.tsv,.txt"
          disabled={pending}
          // Otherwise choosing the same file again, once its bad rows are fixed, would fire no change.
          onClick={(event) => {
            event.currentTarget.value = '';
          }}
          onChange={(event) => preview(event.target.files?.[0])}
          className="file:mr-3 file:h-full file:border-line file:border-r file:pr-3 file:font-medium"
        />
      </Field>
      {pending && !read && <Loading />}
      {read && <ImportSummary report={read.report} />}
      <ErrorMessage>{error}</ErrorMessage>
      <div className="flex justify-end gap-2">
        {read?.report.preview === false ? (
          <Button onClick={() => showImported(read.report.sample)}>Done</Button>
        ) : (
          <Button onClick={close}>Cancel</Button>
        )}
        {read?.report.preview && read.report.added > 0 && (
          <Button variant="primary" pending={pending} onClick={() => confirm(read.file)}>
            Import {counted(read.report.added, 'row')}
          </Button>
        )}
      </div>
    </div>
  );
}

export function ImportDialog() {
  return (
    <Dialog
      wide
      title="Import results"
      description="You see what would be added before anything is. Rows that are already here are skipped."
      trigger={
        <Button>
          <Upload /> Import CSV
        </Button>
      }
    >
      {(close) => <ImportForm close={close} />}
    </Dialog>
  );
}
