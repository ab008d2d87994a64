import { prompt } from '@/lib/core/prompt';
import { clip } from '@/lib/core/text';
import { changesSince } from '@/lib/supervisor/run/diffs';
import type { Move } from '@/lib/supervisor/state/progress';
import { deliver } from '@/lib/supervisor/team/inbox';
import type { Outcome, Turn } from './turn';

const PATCH_LENGTH = 30_000;

export async function saveWork(turn: Turn, patchSince: string | null): Promise<Outcome> {
  const commit = await turn.save();
  const patch = patchSince && clip((await changesSince(turn.files, patchSince, commit)).patch, PATCH_LENGTH);
  return (state, agent) => {
    const next = agent.next.do === 'end' && patch !== null ? { ...agent.next, patch } : agent.next;
    state.agents.edit(agent, { commit, unsaved: false, next });
  };
}

async function carryOut(turn: Turn, { how, commit }: Move): Promise<{ commit: string; conflicts: string[] }> {
  const { files, agent } = turn;
  const existing = await files.existingCheckout(agent.id);
  if (how === 'reset') {
    if (existing) await (await turn.checkout()).resetTo(commit);
    return { commit, conflicts: [] };
  }
  const own = await turn.save();
  const shared = await files.mergeBase(own, commit);
  if (shared === commit) return { commit: own, conflicts: [] };
  if (shared === own && !existing) return { commit, conflicts: [] };

  const checkout = await turn.checkout();
  const { conflicts } = await checkout.bringIn(commit, { keepConflicts: true });
  return { commit: conflicts.length > 0 ? own : await checkout.save('Bring the work up to date'), conflicts };
}

export async function moveCheckout(turn: Turn, move: Move): Promise<Outcome> {
  const { commit, conflicts } = await carryOut(turn, move);
  return (state, agent) => {
    // Another move may have been ordered meanwhile.
    const { thenMerge } = agent.move ?? {};
    const next = thenMerge ? { how: 'merge' as const, commit: thenMerge } : null;
    const left = agent.move?.commit === move.commit ? next : agent.move;
    state.agents.edit(agent, { commit, unsaved: conflicts.length > 0, move: left });
    if (conflicts.length > 0) deliver(state, agent, prompt('mail/conflicts', { conflicts }), 'never');
  };
}
