import type { ChoreWork } from './context';

/** Commits what an agent had in hand when it was dismissed. */
export const saveDismissed: ChoreWork<'save'> = async ({ files }, { agentId }) => {
  const checkout = await files.existingCheckout(agentId);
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
