import { tellOwner } from '@/lib/supervisor/delivery/fate';
import { announce, editStrays, noteFreed, noteLeftOut } from '@/lib/supervisor/strays/record';
import { listShown } from '@/lib/supervisor/strays/wording';
import type { ChoreWork } from './context';

/** Commits what an agent had in hand when it was dismissed. */
export const saveDismissed: ChoreWork<'save'> = async ({ team, files, read }, { agentId }) => {
  // A team that travels has saved after every step, and the checkout here may be an old one.
  const checkout = team.travels ? null : await files.existingCheckout(agentId);
  const commit = await checkout?.save('Save the work in hand');
  const isIdle = await read((state) => state.agents.get(agentId).status === 'idle');
  const keeping = isIdle ? await checkout?.keepLeftOut() : null;
  return (state) => {
    const { run } = state;
    const agent = state.agents.get(agentId);
    // An agent that is at work again saves for itself.
    if (agent.status !== 'idle') return;
    state.agents.edit(agent, { commit: commit ?? agent.commit, unsaved: false });
    if (keeping) {
      editStrays(state, agent, { saved: commit, isDue: true });
      noteLeftOut(state, agent, keeping.leftOut);
      announce(state, agent, keeping.leftOut);
    }
    const isResult = agent.handle === run.head && run.status === 'stopped' && run.check === null;
    if (isResult && agent.commit !== run.start) state.editRun({ commit: agent.commit });
  };
};

/**
 * Frees the disk once a run's work is merged. A checkout is built again from its commit when next needed.
 * One that holds the only copy of a file stays.
 */
export const reclaim: ChoreWork<'reclaim'> = async ({ team, run, files, grip, read }) => {
  for (const { agentId } of await read((state) => state.seats.all())) {
    const { status, unsaved, runId } = await read((state) => ({ ...state.agents.get(agentId) }));
    const checkout = await files.existingCheckout(agentId);
    if (!checkout || status !== 'idle' || unsaved || runId !== run.id) continue;
    const known = await read((state) => state.seatOf(state.agents.get(agentId)).strays?.leftOut.at(-1));
    const leftOut = team.travels ? known : (await checkout.keepLeftOut()).leftOut;
    const stays = leftOut && leftOut.unkept.length > 0;
    await grip.change((state) => {
      const agent = state.agents.get(agentId);
      if (!stays) return noteFreed(state, agent, leftOut);
      noteLeftOut(state, agent, leftOut);
      tellOwner(
        state,
        `The checkout of @${agent.handle} stays, as it alone has ${listShown(leftOut.unkept)}: ${checkout.path}`,
      );
    });
    if (!stays) await files.removeCheckout(agentId);
  }
  return () => {};
};
