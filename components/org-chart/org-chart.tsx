import { Background, ReactFlow, ReactFlowProvider, useReactFlow } from '@xyflow/react';
import { IconButton } from '@/components/ui/icon-button';
import '@xyflow/react/dist/base.css';
import { ChevronsDownUp, ChevronsUpDown, Maximize2, Minimize2, Scan } from 'lucide-react';
import { type KeyboardEvent, useRef, useState } from 'react';
import { Pane } from '@/components/ui/pane';
import { SearchInput } from '@/components/ui/search-input';
import { plural } from '@/lib/core/text';
import type { AgentView } from '@/lib/owner/views';
import { AgentNode, nodeElementId } from './agent-node';
import { toEdges, toNode } from './graph';
import type { Member, Placed } from './layout';
import { useBranches } from './use-branches';
import { useFraming } from './use-framing';

const NODE_TYPES = { agent: AgentNode };

interface OrgChartProps {
  agents: AgentView[];
  selected: string;
  onSelect: (handle: string) => void;
}

function Chart({ agents, selected, onSelect }: OrgChartProps) {
  const [query, setQuery] = useState('');
  const [isLarge, setIsLarge] = useState(false);
  const [folds, setFolds] = useState(0);
  const { top, placed, found, setOpen } = useBranches(agents, selected, query);
  const current = placed.find(({ member }) => member.data.handle === selected);
  const focus = placed.find(({ member }) => member === found?.[0] && !current?.member.depth) ?? current;
  const onMoved = useFraming(placed, focus, `${selected} ${folds} ${isLarge} ${query}`);
  const { fitView, getZoom } = useReactFlow();
  const canvas = useRef<HTMLDivElement>(null);

  // Focus stays on the canvas, because a node that leaves the view is not drawn.
  function select(member: Member | null | undefined) {
    if (member) onSelect(member.data.handle);
    canvas.current?.focus({ preventScroll: true });
  }

  function fold(members: Member[], open: boolean) {
    setQuery('');
    setOpen(members, open);
    setFolds(folds + 1);
  }

  function toggle({ member, open }: Placed) {
    select(member);
    fold([member], !open);
  }

  function navigate(event: KeyboardEvent) {
    if (!current) return select(top);
    const { member, open } = current;
    const column = placed.filter(({ x }) => x === current.x).map((other) => other.member);
    const moves: Record<string, () => void> = {
      ArrowUp: () => select(column[column.indexOf(member) - 1]),
      ArrowDown: () => select(column[column.indexOf(member) + 1]),
      ArrowLeft: () => select(member.parent),
      ArrowRight: () =>
        select(placed.find((other) => other.member.parent === member)?.member ?? member.children?.[0]),
      Home: () => select(top),
      Escape: () => setIsLarge(false),
      Enter: () => fold([member], !open),
    };
    if (event.key in moves) event.preventDefault();
    moves[event.key]?.();
  }

  function takeFirstMatch(event: KeyboardEvent) {
    if (event.key !== 'Enter' || !found?.length) return;
    select(found.find(({ data }) => data.handle === query.trim().replace(/^@/, '')) ?? found[0]);
    setQuery('');
  }

  const allOpen = placed.length === agents.length;
  function toggleAll() {
    fold(top.descendants().slice(allOpen ? 1 : 0), !allOpen);
    if (allOpen) select(top);
  }

  const nodes = placed.map((spot) =>
    toNode(spot, {
      ...spot,
      isSelected: spot === current,
      onSelect: () => select(spot.member),
      onToggle: () => toggle(spot),
    }),
  );
  const working = agents.filter(({ status }) => status === 'working').length;

  return (
    <Pane
      title="Org chart"
      note={found ? `${found.length} found` : `${plural(agents.length, 'agent')}, ${working} working`}
      className={isLarge ? 'fixed inset-0 top-12 z-20' : 'size-full'}
      tools={
        <>
          <SearchInput
            label="Find an agent"
            value={query}
            onChange={(event) => setQuery(event.target.value)}
            onKeyDown={takeFirstMatch}
          />
          {top.height > 1 && (
            <IconButton
              label={allOpen ? 'Collapse all' : 'Expand all'}
              Icon={allOpen ? ChevronsDownUp : ChevronsUpDown}
              onClick={toggleAll}
            />
          )}
          <IconButton label="Fit to view" Icon={Scan} onClick={() => fitView({ maxZoom: 1 })} />
          <IconButton
            label={isLarge ? 'Shrink the chart' : 'Enlarge the chart'}
            Icon={isLarge ? Minimize2 : Maximize2}
            onClick={() => setIsLarge(!isLarge)}
          />
        </>
      }
    >
      <div className="min-h-0 flex-1 bg-canvas">
        <ReactFlow
          ref={canvas}
          tabIndex={0}
          aria-label="Agents. Arrow keys move between them, and Enter folds or unfolds a branch."
          aria-activedescendant={nodeElementId(selected)}
          onKeyDown={navigate}
          onMoveEnd={(byOwner) => byOwner && onMoved(getZoom())}
          nodes={nodes}
          edges={toEdges(placed)}
          nodeTypes={NODE_TYPES}
          minZoom={0.1}
          maxZoom={1.5}
          panOnScroll
          onlyRenderVisibleElements
          disableKeyboardA11y
          zoomOnDoubleClick={false}
          nodesDraggable={false}
          nodesConnectable={false}
          nodesFocusable={false}
          edgesFocusable={false}
          elementsSelectable={false}
          className="-outline-offset-2 [--xy-attribution-background-color:transparent] [--xy-background-color:transparent]"
        >
          <Background color="var(--line-strong)" gap={20} />
        </ReactFlow>
      </div>
    </Pane>
  );
}

export default function OrgChart(props: OrgChartProps) {
  return (
    <ReactFlowProvider>
      <Chart {...props} />
    </ReactFlowProvider>
  );
}
