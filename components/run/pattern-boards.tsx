import { CircleCheck, CircleDashed, CircleDot, CircleX } from 'lucide-react';
import { Gist } from '@/components/ui/folded-text';
import { PATTERN_LABELS } from '@/components/ui/format';
import { Meter } from '@/components/ui/meter';
import { Pane } from '@/components/ui/pane';
import type { RunView } from '@/lib/owner/views';
import type { Board } from '@/lib/supervisor/pattern';
import { Pipeline } from './pipeline';

const MARKS = {
  pending: { Icon: CircleDashed, colour: 'text-accent' },
  done: { Icon: CircleDot, colour: 'text-muted' },
  chosen: { Icon: CircleCheck, colour: 'text-good' },
  out: { Icon: CircleX, colour: 'text-muted' },
};

function Tally({ tally }: Required<Pick<Board, 'tally'>>) {
  const total = tally.reduce((sum, { votes }) => sum + votes, 0);
  return (
    <ul aria-label="Tally" className="flex flex-col gap-1 border-b px-4 py-2">
      {tally.map(({ option, votes }) => (
        <li key={option} className="flex items-center gap-3">
          <span className="w-2/5 truncate" title={option}>
            {option}
          </span>{' '}
          <Meter value={votes} max={total} className="flex-1" />
          <span className="w-5 text-right font-medium">{votes}</span>
        </li>
      ))}
    </ul>
  );
}

function Entry({ handle, label, text, mark }: Board['entries'][number]) {
  const { Icon, colour } = MARKS[mark];
  return (
    <li className="flex gap-2 px-4 py-1">
      <Icon
        role="img"
        aria-hidden={false}
        aria-label={mark}
        className={`mt-[3px] size-3.5 shrink-0 ${colour}`}
      />
      <p className="min-w-0">
        <span className="font-medium">@{handle}</span> <span className="mx-1 text-muted">{label}</span>{' '}
        <Gist text={text} length={120} />
      </p>
    </li>
  );
}

/** Each pattern's protocol as it stands: ballots, bids, advice, whose turn. */
export function PatternBoards({ boards, agents, endedAt }: Pick<RunView, 'boards' | 'agents' | 'endedAt'>) {
  return boards.map(({ head, pattern, phase, entries, tally, stages }, index) => (
    <Pane
      key={index}
      title={`${PATTERN_LABELS[pattern]} board`}
      note={`@${head} · ${phase}`}
      className="last:border-b-0"
    >
      {tally && tally.length > 0 && <Tally tally={tally} />}
      {stages && <Pipeline stages={stages} agents={agents} hasEnded={Boolean(endedAt)} />}
      <ul className="py-1.5 empty:hidden">
        {entries.map((entry, position) => (
          <Entry key={position} {...entry} />
        ))}
      </ul>
    </Pane>
  ));
}
