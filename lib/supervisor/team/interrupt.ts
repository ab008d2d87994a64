import { prompt } from '@/lib/core/prompt';
import { openCards, withdraw } from '@/lib/supervisor/cards/cards';
import { addChore } from '@/lib/supervisor/chores/errands';
import { halt } from '@/lib/supervisor/claims/claim';
import { charge } from '@/lib/supervisor/money/funding';
import type { Agent } from '@/lib/supervisor/state/records';
import type { RunState } from '@/lib/supervisor/state/state';
import { editStrays } from '@/lib/supervisor/strays/record';
import { answerCall, cancelCalls } from '@/lib/supervisor/turn/conversation';
import { mute, wakingLetters } from './inbox';
import { rest, wake } from './status';

/** Takes a turn away from whoever runs it. A call in flight has an unknown cost, so it is charged in full. */
export function interrupt(state: RunState, agent: Agent): void {
  halt(state, agent);
  charge(state, agent, 'unknown');
}

/** Drops the call, commands and questions that the turn had going, and leaves the conversation sendable. */
function cutShort(state: RunState, agent: Agent): void {
  interrupt(state, agent);
  if (agent.next.do === 'tools' && !agent.next.parked) {
    answerCall(state, agent, { text: prompt('turn/interrupted'), isError: true });
  }
  cancelCalls(state, agent, 'your turn was stopped.');
  withdraw(
    state,
    openCards(state).filter(({ asker, detail }) => asker === agent.handle && detail.kind !== 'hire'),
  );
  mute(state, wakingLetters(state, agent));
  state.agents.edit(agent, { question: null, failures: 0, stepsLeft: null, next: { do: 'call' } });
}

/** Ends the agent's turn. It saves its work and reports as stopped, like any other turn. */
export function stopTurn(state: RunState, agent: Agent, report: string): void {
  cutShort(state, agent);
  state.agents.edit(agent, { next: { do: 'end', ending: 'stopped', report } });
  wake(state, agent, { activity: 'Stopping' });
}

/** Makes the agent idle at once, with no report, because nobody is waiting for one. */
export function dismiss(state: RunState, agent: Agent): void {
  cutShort(state, agent);
  rest(state, agent, 'Stopped');
  editStrays(state, agent, { report: undefined });
  if (agent.unsaved) addChore(state, { do: 'save', agentId: agent.id });
}
