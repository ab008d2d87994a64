'use client';

import { useState } from 'react';
import { send } from '@/app/actions';
import { AttachButton, AttachedFiles } from '@/components/attachments/attachments';
import { useAttachments } from '@/components/attachments/use-attachments';
import { Textarea } from '@/components/ui/field';
import { Form, FormError, SubmitButton } from '@/components/ui/form';
import { Segmented } from '@/components/ui/segmented';
import type { RunView } from '@/lib/owner/views';

const KINDS = ['directive', 'note'] as const;

interface MessageBoxProps {
  runId: string;
  handle: string;
  /** After a run has ended, a directive opens a new one. */
  runHasEnded: boolean;
  onSent: (run: RunView) => void;
}

export function MessageBox({ runId, handle, runHasEnded, onSent }: MessageBoxProps) {
  const [text, setText] = useState('');
  const [chosenKind, setKind] = useState<(typeof KINDS)[number]>('directive');
  const attachments = useAttachments();
  const kind = runHasEnded ? 'directive' : chosenKind;
  const prompt = kind === 'note' ? `Leave @${handle} a note; it wakes nobody` : `Tell @${handle} what to do`;

  return (
    <Form
      action={() => send({ runId, handle, text, kind, attachments: attachments.toSend() })}
      onDone={(run) => {
        setText('');
        attachments.clear();
        onSent(run);
      }}
      className="flex flex-col gap-2"
    >
      <FormError />
      <AttachedFiles attachments={attachments} />
      <div {...attachments.zone} className="dropzone flex flex-wrap items-center justify-end gap-2">
        <Textarea
          aria-label={`Message to @${handle}`}
          placeholder={runHasEnded ? `Give @${handle} its next job; you approve the spend first` : prompt}
          rows={1}
          value={text}
          onChange={(event) => setText(event.target.value)}
          className={runHasEnded ? 'w-0 grow' : 'grow basis-64'}
        />
        <AttachButton attachments={attachments} />
        {!runHasEnded && (
          <Segmented label="Kind of message" options={KINDS} value={kind} onChange={setKind} />
        )}
        <SubmitButton variant="secondary">Send</SubmitButton>
      </div>
    </Form>
  );
}
