import type { ChoreWork } from './context';

/** Commits what an agent had in hand when it was dismissed. */
export const saveDismissed: ChoreWork<'save'> = async ({ team, files }, { agentId }) => {
  // A team that travels has saved after every step, and the checkout here may be an old one.
  const checkout = team.travels ? null : await files.existingCheckout(agentId);
  const commit = await checkout?.save('Save the work in hand');
  return (state) => {
    const { run } = state;
    const agent = state.agents.get(agentId);
    // An agent that is at work again saves for itself.
    if (agent.status !== 'idle') return;
    state.agents.edit(agent, { commit: commit ?? agent.commit, unsaved: false });
    const isResult = agent.handle === run.head && run.status === 'stopped' && run.check === null;
    if (isResult && agent.commit !== run.start) state.editRun({ commit: agent.commit });
  };
};

/** Frees the disk once a run's work is merged. A checkout is built again from its commit when next needed. */
export const reclaim: ChoreWork<'reclaim'> = async ({ run, files, read }) => {
  for (const { agentId } of await read((state) => state.seats.all())) {
    const { status, unsaved, runId } = await read((state) => ({ ...state.agents.get(agentId) }));
    if (status === 'idle' && !unsaved && runId === run.id) await files.removeCheckout(agentId);
  }
  return () => {};
};
