import { type Edge, Position } from '@xyflow/react';
import type { AgentNodeType } from './agent-node';
import { BOX, type Placed } from './layout';

// Known sizes and handles spare React Flow from drawing every node once to measure it.
const GEOMETRY = {
  ...BOX,
  measured: BOX,
  handles: [
    { type: 'target', position: Position.Left, x: 0, y: BOX.height / 2 },
    { type: 'source', position: Position.Right, x: BOX.width, y: BOX.height / 2 },
  ],
  style: { pointerEvents: 'all' },
} satisfies Partial<AgentNodeType>;

export const toNode = ({ member, x, y }: Placed, data: AgentNodeType['data']): AgentNodeType => ({
  ...GEOMETRY,
  id: member.data.handle,
  type: 'agent',
  position: { x, y },
  data,
});

export const toEdges = (placed: Placed[]): Edge[] =>
  placed.flatMap(({ member: { data, parent } }) => {
    if (!parent) return [];
    const style = { stroke: data.status === 'working' ? 'var(--accent)' : 'var(--line-strong)' };
    return { id: data.handle, source: parent.data.handle, target: data.handle, type: 'smoothstep', style };
  });
