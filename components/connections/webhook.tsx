'use client';

import { useRouter } from 'next/navigation';
import { useState } from 'react';
import { removeWebhook, setWebhook } from '@/app/actions';
import { Button } from '@/components/ui/button';
import { CodeBlock } from '@/components/ui/code';
import { Field, Input, Select } from '@/components/ui/field';
import { textOf } from '@/components/ui/form-data';
import { FormDialog } from '@/components/ui/form-dialog';
import { Panel } from '@/components/ui/page';
import { RemoveDialog } from '@/components/ui/remove-dialog';
import type { Results } from '@/lib/owner/api';

const save = (data: FormData) =>
  setWebhook({
    secretUrl: textOf(data, 'url').trim(),
    format: textOf(data, 'format') === 'ntfy' ? 'ntfy' : 'json',
    site: location.origin,
  });

export function Webhook({ webhook }: Pick<Results['connections'], 'webhook'>) {
  const router = useRouter();
  const [saved, setSaved] = useState<Results['setWebhook']>();
  const failure = webhook && (webhook.lastFailure ?? saved?.failure);
  return (
    <Panel className="flex flex-col gap-2 px-4 py-2.5">
      <div className="flex items-center gap-2">
        <p className="min-w-0 flex-1 truncate">
          {webhook ? `Notices go to ${webhook.host}.` : 'No webhook yet.'}
        </p>
        <FormDialog
          trigger={<Button size="small">{webhook ? 'Replace' : 'Add webhook'}</Button>}
          title="Webhook"
          description="A trial notice is sent at once. Notices hold the titles of cards and the start of each need."
          submitLabel="Save webhook"
          action={save}
          onDone={(result) => {
            setSaved(result);
            router.refresh();
          }}
        >
          <Field label="Address">
            <Input name="url" placeholder="https://" />
          </Field>
          <Field label="Format">
            <Select name="format">
              <option value="json">JSON, for Slack or your own receiver</option>
              <option value="ntfy">Plain text, for an ntfy topic</option>
            </Select>
          </Field>
        </FormDialog>
        {webhook && (
          <RemoveDialog
            name="the webhook"
            consequence="No more notices are sent to it."
            action={() => removeWebhook({})}
          />
        )}
      </div>
      {failure && <p className="text-bad text-xs">A notice was not delivered. {failure}</p>}
      {webhook && saved && (
        <>
          <p className="text-muted">Its signing secret, shown only now:</p>
          <CodeBlock>{saved.secret}</CodeBlock>
        </>
      )}
    </Panel>
  );
}
