import { memo, useMemo } from 'react';
import { ErrorMessage } from '@/components/ui/callout';
import { Disclosure } from '@/components/ui/disclosure';
import { Feed } from '@/components/ui/feed';
import { Gist } from '@/components/ui/folded-text';
import { Markdown } from '@/components/ui/markdown';
import { Loading } from '@/components/ui/page';
import type { AgentView, TranscriptEntry, TranscriptPart } from '@/lib/owner/views';
import { ToolCall, type ToolResult } from './tool-call';
import { useTranscript } from './use-transcript';

interface Row {
  key: string;
  role: TranscriptEntry['role'];
  part: Exclude<TranscriptPart, ToolResult>;
  result?: ToolResult;
}

/** One row a part, with each tool's result moved up beside its call. */
function toRows(entries: TranscriptEntry[]): Row[] {
  const rows = new Map<string, Row>();
  for (const { seq, role, parts } of entries) {
    for (const [index, part] of parts.entries()) {
      const key = 'id' in part ? part.id : `${seq}.${index}`;
      const call = rows.get(key);
      if (part.type !== 'tool-result') rows.set(key, { key, role, part });
      else if (call) call.result = part;
    }
  }
  return [...rows.values()];
}

const Part = memo(function Part({ role, part, result }: Omit<Row, 'key'>) {
  if (part.type === 'tool-call') return <ToolCall call={part} result={result} />;
  if (part.type === 'thinking') {
    return (
      <Disclosure summary="Thinking" className="text-muted text-xs">
        <p className="ml-1.5 whitespace-pre-wrap border-l pl-3">{part.text}</p>
      </Disclosure>
    );
  }
  if (role === 'assistant') return <Markdown text={part.text} />;
  // Headcount's own reminders are kept quieter than the job and the mail.
  const look = part.text.startsWith('[Headcount]') ? 'text-muted text-xs' : 'rounded-md bg-subtle px-3 py-2';
  return (
    <p className={look}>
      <span className="sr-only">Received: </span>
      <Gist text={part.text} length={320} />
    </p>
  );
});

export function Transcript({ runId, agent }: { runId: string; agent: AgentView }) {
  const { entries, draft, error, loadEarlier } = useTranscript(runId, agent);
  const rows = useMemo(() => toRows(entries ?? []), [entries]);
  return (
    <Feed
      label={`Transcript of @${agent.handle}`}
      items={rows}
      pageSize={100}
      loadEarlier={loadEarlier}
      renderItem={({ key, ...row }) => (
        <li key={key} className="px-4 py-1.5">
          <Part {...row} />
        </li>
      )}
    >
      <div className="px-4 py-1.5 empty:hidden">
        {draft && (
          <p aria-busy className="wrap-anywhere whitespace-pre-wrap after:text-accent after:content-['▍']">
            {draft}
          </p>
        )}
        {!entries && !error && <Loading />}
        {entries?.length === 0 && !draft && <p className="text-muted">Nothing has been said yet.</p>}
        <ErrorMessage>{error}</ErrorMessage>
      </div>
    </Feed>
  );
}
