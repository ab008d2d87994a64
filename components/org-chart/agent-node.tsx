import { Handle, type Node, type NodeProps, Position } from '@xyflow/react';
import clsx from 'clsx';
import { formatModel } from '@/components/ui/format';
import { Status } from '@/components/ui/status';
import { formatUsd } from '@/lib/core/money';
import { plural } from '@/lib/core/text';
import type { Member } from './layout';

export type AgentNodeType = Node<
  { member: Member; open: boolean; isSelected: boolean; onSelect: () => void; onToggle: () => void },
  'agent'
>;

export const nodeElementId = (handle: string): string => `agent-${handle}`;

function FoldButton({ member, open, onToggle }: AgentNodeType['data']) {
  const below = member.descendants().slice(1);
  const working = below.filter(({ data }) => data.status === 'working').length;
  const summary = `${plural(below.length, 'agent')} under @${member.data.handle}, ${working} working`;
  return (
    <button
      type="button"
      tabIndex={-1}
      aria-expanded={open}
      aria-label={summary}
      title={summary}
      onClick={onToggle}
      className={clsx(
        'absolute top-1/2 left-full -ml-2 h-5 min-w-5 -translate-y-1/2 rounded-full border bg-surface px-1.5 font-medium text-[0.6875rem] leading-none hover:bg-subtle',
        !open && working > 0 ? 'border-accent text-accent' : 'border-line-strong text-muted',
      )}
    >
      {open ? '−' : `+${below.length}`}
    </button>
  );
}

export function AgentNode({ data }: NodeProps<AgentNodeType>) {
  const { handle, status, activity, role, model, spentUsd } = data.member.data;
  return (
    <>
      <Handle type="target" position={Position.Left} className="invisible" />
      <button
        type="button"
        id={nodeElementId(handle)}
        tabIndex={-1}
        aria-pressed={data.isSelected}
        onClick={data.onSelect}
        className="flex size-full flex-col justify-center gap-0.5 rounded-lg border border-line-strong/70 bg-surface px-3 text-left text-muted text-xs shadow-xs hover:border-line-strong aria-pressed:border-accent aria-pressed:ring-3 aria-pressed:ring-accent/15"
      >
        <span className="flex w-full items-center justify-between gap-2">
          <span className="truncate font-medium text-ink text-sm leading-4">@{handle}</span>{' '}
          <Status status={status} />
        </span>{' '}
        <span className="w-full truncate" title={activity}>
          {activity || role}
        </span>{' '}
        <span className="flex w-full justify-between gap-2">
          <span className="truncate">{formatModel(model)}</span>{' '}
          <span className="text-ink">{formatUsd(spentUsd)}</span>
        </span>
      </button>
      {data.member.children && <FoldButton {...data} />}
      <Handle type="source" position={Position.Right} className="invisible" />
    </>
  );
}
