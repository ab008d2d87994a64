import { useEffect, useEffectEvent, useState } from 'react';
import { transcript } from '@/app/actions';
import { liveSocket } from '@/components/shell/socket';
import { settle } from '@/components/ui/use-action';
import type { AgentView, TranscriptEntry } from '@/lib/owner/views';
import type { ServerEvents } from '@/lib/server/live-protocol';

interface Conversation {
  /** Null until the first load. */
  entries: TranscriptEntry[] | null;
  /** Streamed text that no stored entry holds yet. */
  draft: string;
  error?: string;
}

/** A long conversation is read from its end, this many messages at a time. */
const WINDOW = 200;

const lastSeq = ({ entries }: Conversation) => entries?.at(-1)?.seq ?? 0;
const firstSeq = ({ entries }: Conversation) => entries?.[0]?.seq ?? 0;

/** The next reply may already be streaming, so only what has been stored leaves the draft. */
function withoutStored(draft: string, { role, parts }: TranscriptEntry): string {
  if (role !== 'assistant') return draft;
  const stored = parts.map((part) => (part.type === 'text' ? part.text : '')).join('');
  return draft.startsWith(stored) ? draft.slice(stored.length) : '';
}

function extend(before: Conversation, loaded: TranscriptEntry[], isWorking: boolean): Conversation {
  const added = loaded.filter(({ seq }) => seq > lastSeq(before));
  return {
    entries: [...loaded.filter(({ seq }) => seq < firstSeq(before)), ...(before.entries ?? []), ...added],
    draft: isWorking ? added.reduce(withoutStored, before.draft) : '',
  };
}

/** One agent's conversation, kept current. Mount it afresh for another agent. */
export function useTranscript(runId: string, { handle, messageCount, status }: AgentView) {
  const [conversation, setConversation] = useState<Conversation>({ entries: null, draft: '' });
  const [isLoading, setIsLoading] = useState(false);
  const [loadedRevision, setLoadedRevision] = useState<string>();
  const [skipped, setSkipped] = useState(Math.max(0, messageCount - WINDOW));
  const revision = `${messageCount} ${status} ${skipped}`;

  const load = useEffectEvent(async () => {
    setIsLoading(true);
    setLoadedRevision(revision);
    const afterSeq = firstSeq(conversation) === skipped + 1 ? lastSeq(conversation) : skipped;
    const result = await settle(transcript({ runId, handle, afterSeq }));
    setConversation((before) =>
      result.ok ? extend(before, result.value, status === 'working') : { ...before, error: result.error },
    );
    setIsLoading(false);
  });

  // One request at a time, however fast the agent works.
  useEffect(() => {
    if (!isLoading && loadedRevision !== revision) load();
  }, [isLoading, loadedRevision, revision]);

  useEffect(() => {
    const stream: ServerEvents['text'] = (part) => {
      if (part.handle === handle)
        setConversation((before) => ({ ...before, draft: before.draft + part.text }));
    };
    const catchUp = () => setLoadedRevision(undefined);
    const socket = liveSocket().on('text', stream).on('connect', catchUp);
    return () => void socket.off('text', stream).off('connect', catchUp);
  }, [handle]);

  const loadEarlier = skipped > 0 ? () => setSkipped(Math.max(0, skipped - WINDOW)) : undefined;
  return { ...conversation, loadEarlier };
}
