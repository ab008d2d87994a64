import { type HierarchyNode, hierarchy, stratify, tree } from 'd3-hierarchy';
import type { AgentView } from '@/lib/owner/views';

export const BOX = { width: 204, height: 68 };
const GAP = { x: 52, y: 10 };

export type Member = HierarchyNode<AgentView>;

export interface Placed {
  member: Member;
  x: number;
  y: number;
  /** Whether any of its reports are drawn. */
  open: boolean;
}

/** The reporting lines, from the top agent down. */
export const organise = stratify<AgentView>()
  .id((agent) => agent.handle)
  .parentId((agent) => agent.manager);

/** Lays the tree out from left to right, so that a wide team is a column one can read down. */
export function place(top: Member, shownReports: (member: Member) => Member[] | undefined): Placed[] {
  const layOut = tree<Member>()
    .nodeSize([BOX.height + GAP.y, BOX.width + GAP.x])
    .separation((a, b) => (a.parent === b.parent ? 1 : 1.25));
  return layOut(hierarchy(top, shownReports))
    .descendants()
    .map(({ data, x, y, children }) => ({ member: data, x: y, y: x, open: children !== undefined }));
}
