import { fieldsOf, InputFields } from '@/components/transcript/input-fields';
import { Code, CodeBlock } from '@/components/ui/code';
import { CardFrame } from './card-frame';
import type { CardProps } from './card-props';

export function CommandCard({ detail: { command }, ...frame }: CardProps<'command'>) {
  return (
    <CardFrame {...frame} approveLabel="Run once">
      <CodeBlock>{command}</CodeBlock>
      <p className="text-muted">
        No sandbox works on this machine, so the command can do anything that you can.
      </p>
    </CardFrame>
  );
}

export function HostCard({ detail: { host, url }, ...frame }: CardProps<'host'>) {
  return (
    <CardFrame {...frame} approveLabel="Allow host">
      <CodeBlock>{url}</CodeBlock>
      <p className="text-muted">
        Once allowed, this team can read any page on <Code>{host}</Code> without asking again.
      </p>
    </CardFrame>
  );
}

function parseInput(text: string): object | undefined {
  try {
    return text.startsWith('{') ? JSON.parse(text) : undefined;
  } catch {
    return undefined;
  }
}

/** A tool's input field by field, or else prose. Never Markdown, which could hide a part of what is allowed. */
export function LeaveCard({ detail: { text }, ...frame }: CardProps<'leave'>) {
  const input = parseInput(text);
  return (
    <CardFrame {...frame} approveLabel="Allow">
      {input ? (
        <InputFields fields={fieldsOf(input)} />
      ) : (
        <p className="wrap-anywhere whitespace-pre-wrap">{text}</p>
      )}
    </CardFrame>
  );
}
