import { prompt } from '@/lib/core/prompt';
import { clip } from '@/lib/core/text';
import { changesSince } from '@/lib/supervisor/run/diffs';
import type { Move } from '@/lib/supervisor/state/progress';
import { editStrays, noteFreed, noteLeftOut, straysOf } from '@/lib/supervisor/strays/record';
import { deliver } from '@/lib/supervisor/team/inbox';
import { keepLeftOut, lookOver, mayWrite } from './look-over';
import type { Outcome, Turn } from './turn';

const PATCH_LENGTH = 30_000;

export async function saveWork(turn: Turn, patchSince: string | null): Promise<Outcome> {
  const commit = await turn.save();
  const patch = patchSince && clip((await changesSince(turn.files, patchSince, commit)).patch, PATCH_LENGTH);
  const wasDue = await turn.read((state, agent) => straysOf(state, agent).isDue);
  const isDue = mayWrite(turn) && (turn.agent.unsaved || wasDue);
  const keeping = isDue ? await keepLeftOut(turn) : null;
  const looked = isDue && turn.agent.next.do === 'end' ? await lookOver(turn, commit, keeping) : null;
  return (state, agent) => {
    const next = agent.next.do === 'end' && patch !== null ? { ...agent.next, patch } : agent.next;
    state.agents.edit(agent, { commit, unsaved: false, next });
    if (isDue || wasDue) editStrays(state, agent, { saved: commit, isDue });
    if (keeping) noteLeftOut(state, agent, keeping.leftOut);
    looked?.(state, agent);
  };
}

interface Moved {
  commit: string;
  conflicts: string[];
}

/** In a commit of its own, so that no crash comes between a checkout's end and the record of what it held. */
async function keepBeforeReset(turn: Turn): Promise<void> {
  await turn.save();
  const keeping = await keepLeftOut(turn);
  await turn.grip.change((state) => {
    const agent = state.agents.get(turn.agent.id);
    if (keeping) noteFreed(state, agent, keeping.leftOut);
    // A conversation that starts afresh has been told nothing.
    if (agent.contextStart === agent.messageCount) editStrays(state, agent, { told: [], reply: undefined });
  });
}

async function carryOut(turn: Turn, { how, commit }: Move): Promise<Moved> {
  const { files, agent } = turn;
  const existing = await files.existingCheckout(agent.id);
  if (how === 'reset') {
    if (existing && mayWrite(turn)) await keepBeforeReset(turn);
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
