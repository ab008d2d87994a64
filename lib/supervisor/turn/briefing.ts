import { digestOf } from '@/lib/core/digest';
import { prompt } from '@/lib/core/prompt';
import { briefings } from '@/lib/db/schema/teams';
import { briefingTokens } from '@/lib/ledger/call-size';
import { recall } from '@/lib/supervisor/memory/recall';
import { deliver } from '@/lib/supervisor/team/inbox';
import { wayFrom } from '@/lib/workspace/folder';
import { attachedTo, enclose } from './attachments';
import type { Outcome, Turn } from './turn';

/** Freezes the system prompt and tools for a conversation. They name no handle, so siblings share a cache entry. */
export async function brief(turn: Turn): Promise<Outcome> {
  const { role, kit, commit } = turn.agent;
  const tools = turn.tools
    .filter((tool) => tool.kits.includes(kit) && (tool.isOffered?.(turn) ?? true))
    .map((tool) => tool.definition());
  const has = Object.fromEntries(tools.map(({ name }) => [name, true]));
  const instructions = turn.team.repository && has.read_file ? await turn.files.instructions(commit) : null;
  const { folder } = turn.team;
  const guides = folder && has.read_file ? await turn.files.instructionsFor(commit, folder) : [];
  const top = wayFrom(folder, '.');
  const system = prompt('system', { role: prompt(`roles/${role}`), has, instructions, folder, top, guides });

  const briefing = { id: digestOf([system, tools]), system, tools };
  turn.briefing = briefing;
  const [recalled, attached] = await Promise.all([
    recall(turn),
    attachedTo(turn.services.db, turn.run.id),
    turn.services.db.insert(briefings).values(briefing).onConflictDoNothing(),
  ]);
  return (state, agent) => {
    state.agents.edit(agent, { briefingId: briefing.id, contextTokens: briefingTokens(briefing) });
    // A hire works from its manager's prompt. All others have the owner's need.
    const { reportsTo, parentId } = state.assignmentOf(agent);
    if (reportsTo === null || parentId) enclose(state, agent, attached);
    if (recalled) deliver(state, agent, recalled, 'never');
  };
}
