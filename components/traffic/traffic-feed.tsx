import { useSearchParams } from 'next/navigation';
import { memo, useMemo, useState } from 'react';
import { Feed } from '@/components/ui/feed';
import { Gist } from '@/components/ui/folded-text';
import { formatParty } from '@/components/ui/format';
import { Pane } from '@/components/ui/pane';
import { matches, SearchInput } from '@/components/ui/search-input';
import { Time } from '@/components/ui/time';
import { plural } from '@/lib/core/text';
import { HEADCOUNT, OWNER, type TrafficKind } from '@/lib/core/words';
import type { TrafficLine } from '@/lib/owner/views';

const KIND_COLOURS: Record<TrafficKind, string> = {
  started: 'text-muted',
  directive: 'text-accent',
  note: 'text-muted',
  finished: 'text-good',
  stopped: 'text-warn',
  failed: 'text-bad',
};

interface Selecting {
  onSelect: (handle: string) => void;
}

function Party({ name, onSelect }: Selecting & { name: string }) {
  if (name === OWNER || name === HEADCOUNT) return formatParty(name);
  return (
    <button type="button" onClick={() => onSelect(name)} className="font-medium text-ink hover:underline">
      {formatParty(name)}
    </button>
  );
}

const reveal = (element: HTMLElement | null) => element?.scrollIntoView({ block: 'center' });

const Line = memo(function Line({
  line,
  isSought,
  onSelect,
}: Selecting & { line: TrafficLine; isSought: boolean }) {
  // A start is filed under the agent that starts, but its text is the job that was handed to it.
  const [from, to] = line.kind === 'started' ? [line.to, line.from] : [line.from, line.to];
  return (
    <li
      value={line.seq}
      ref={isSought ? reveal : undefined}
      aria-current={isSought || undefined}
      className="flex items-baseline gap-3 px-4 py-1 hover:bg-subtle/60 aria-[current]:bg-accent/10"
    >
      <span className="w-14 shrink-0 text-muted text-xs max-sm:hidden">
        <Time at={line.at} format="clock" />
      </span>
      <span className={`w-14 shrink-0 whitespace-nowrap font-medium text-xs ${KIND_COLOURS[line.kind]}`}>
        {line.kind}
      </span>{' '}
      <p className="min-w-0">
        <span className="mr-1 text-muted">
          <Party name={from} onSelect={onSelect} /> → <Party name={to} onSelect={onSelect} />
        </span>{' '}
        <Gist text={line.text} length={isSought ? 2000 : undefined} />
      </p>
    </li>
  );
});

export function TrafficFeed({
  lines,
  onSelect,
  className,
}: Selecting & { lines: TrafficLine[]; className?: string }) {
  // A search leads here with the number of the line that it found.
  const sought = Number(useSearchParams().get('line'));
  const [query, setQuery] = useState('');
  const shown = useMemo(
    () => (query ? lines.filter(({ from, to, kind, text }) => matches(query, from, to, kind, text)) : lines),
    [lines, query],
  );
  return (
    <Pane
      title="Traffic"
      note={`${query && `${shown.length} of `}${plural(lines.length, 'line')}`}
      tools={
        <SearchInput
          label="Filter Traffic"
          value={query}
          onChange={(event) => setQuery(event.target.value)}
        />
      }
      className={className}
    >
      <Feed
        key={sought}
        atLeast={sought && lines.length - sought + 1}
        label="Traffic lines"
        items={shown}
        pageSize={200}
        renderItem={(line) => (
          <Line key={line.seq} line={line} isSought={line.seq === sought} onSelect={onSelect} />
        )}
      >
        {shown.length === 0 && (
          <p className="m-auto px-4 text-muted">
            {query ? 'No line matches.' : 'Every start, directive and report will appear here.'}
          </p>
        )}
      </Feed>
    </Pane>
  );
}
