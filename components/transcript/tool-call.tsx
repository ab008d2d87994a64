import { useState } from 'react';
import { Edit } from '@/components/patch/patch';
import { CodeBlock } from '@/components/ui/code';
import { Disclosure } from '@/components/ui/disclosure';
import { Labelled } from '@/components/ui/facts';
import { oneLine } from '@/lib/core/text';
import type { TranscriptPart } from '@/lib/owner/views';
import { type Fields, fieldsOf, InputFields } from './input-fields';

export type ToolResult = Extract<TranscriptPart, { type: 'tool-result' }>;

interface ToolCallProps {
  call: Extract<TranscriptPart, { type: 'tool-call' }>;
  result: ToolResult | undefined;
}

/** The fields that say most about a call, best first. Stored JSON does not keep its own order. */
const HEADLINE_FIELDS = ['command', 'url', 'handle', 'to', 'question', 'pattern', 'path'];

const HOLDS_PATCH = /^diff --git /m;

function Input({ tool, fields }: { tool: string; fields: Fields }) {
  const field = (name: string) => fields.get(name) ?? '';
  if (tool === 'write_file') return <Edit path={field('path')} before="" after={field('content')} />;
  if (tool === 'edit_file')
    return <Edit path={field('path')} before={field('old_text')} after={field('new_text')} />;
  return <InputFields fields={fields} />;
}

export function ToolCall({ call, result }: ToolCallProps) {
  const [isOpen, setIsOpen] = useState(false);
  const fields = fieldsOf(call.input);
  const headline = HEADLINE_FIELDS.map((name) => fields.get(name)).find(Boolean) ?? '';
  return (
    <Disclosure
      className="text-xs"
      onToggle={(event) => setIsOpen(event.currentTarget.open)}
      summary={
        <>
          <span className="font-medium text-ink">{call.name}</span>{' '}
          <span className="ml-1 min-w-0 truncate font-mono">{oneLine(headline, 200)}</span>{' '}
          {result?.isError && <span className="ml-auto pl-2 text-bad">error</span>}
          {!result && <span className="ml-auto whitespace-nowrap pl-2 text-accent">no result yet</span>}
        </>
      }
    >
      {isOpen && (
        <div className="mb-1 ml-1.5 flex flex-col gap-2 border-l pl-3">
          <Input tool={call.name} fields={fields} />
          {result && (
            <Labelled label="result">
              <CodeBlock language={HOLDS_PATCH.test(result.text) ? 'diff' : undefined}>
                {result.text || 'It printed nothing.'}
              </CodeBlock>
            </Labelled>
          )}
        </div>
      )}
    </Disclosure>
  );
}
