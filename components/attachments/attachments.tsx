import { Paperclip, X } from 'lucide-react';
import { Button } from '@/components/ui/button';
import { ErrorMessage } from '@/components/ui/callout';
import { IconButton } from '@/components/ui/icon-button';
import type { Attachments } from './use-attachments';

const HINT = 'Attach screenshots, logs or PDFs';

export function AttachButton({ attachments, labelled }: { attachments: Attachments; labelled?: boolean }) {
  return (
    <>
      <input {...attachments.input} aria-label="Files to attach" hidden style={undefined} />
      <Button
        variant={labelled ? 'secondary' : 'ghost'}
        size={labelled ? 'small' : 'icon'}
        aria-label="Attach files"
        title={HINT}
        onClick={attachments.pick}
      >
        <Paperclip /> {labelled && 'Attach files'}
      </Button>
    </>
  );
}

export function AttachedFiles({ attachments: { files, error, remove } }: { attachments: Attachments }) {
  return (
    <>
      <ul aria-label="Attachments" className="flex flex-wrap gap-1.5 empty:hidden">
        {files.map(({ id, name }) => (
          <li key={id} className="flex min-w-0 max-w-64 items-center rounded-md bg-subtle pl-2 text-xs">
            <span className="truncate">{name}</span>
            <IconButton label={`Remove ${name}`} onClick={() => remove(id)} Icon={X} />
          </li>
        ))}
      </ul>
      <ErrorMessage>{error}</ErrorMessage>
    </>
  );
}
