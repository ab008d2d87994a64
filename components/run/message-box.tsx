'use client';

import { useState } from 'react';
import { send } from '@/app/actions';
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
  const kind = runHasEnded ? 'directive' : chosenKind;
  const prompt = kind === 'note' ? `Leave @${handle} a note; it wakes nobody` : `Tell @${handle} what to do`;

  return (
    <Form
      action={() => send({ runId, handle, text, kind })}
      onDone={(run) => {
        setText('');
        onSent(run);
      }}
      className="flex flex-col gap-2"
    >
      <FormError />
      <div className="flex flex-wrap items-end justify-end gap-2">
        <Textarea
          aria-label={`Message to @${handle}`}
          placeholder={runHasEnded ? `Give @${handle} its next job; you approve the spend first` : prompt}
          rows={1}
          value={text}
          onChange={(event) => setText(event.target.value)}
          className="grow basis-64"
        />
        {!runHasEnded && (
          <Segmented label="Kind of message" options={KINDS} value={kind} onChange={setKind} />
        )}
        <SubmitButton variant="secondary">Send</SubmitButton>
      </div>
    </Form>
  );
}
