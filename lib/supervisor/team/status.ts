import type { AgentStatus } from '@/lib/core/words';
import { queued, released } from '@/lib/supervisor/claims/claim';
import type { Wait } from '@/lib/supervisor/state/progress';
import type { Agent } from '@/lib/supervisor/state/records';
import type { RunState } from '@/lib/supervisor/state/state';

const ALLOWED_MOVES: Record<AgentStatus, AgentStatus[]> = {
  idle: ['working'],
  working: ['working', 'waiting', 'held', 'idle'],
  waiting: ['working', 'idle'],
  held: ['working', 'idle'],
};

const STATUS_WHILE: Record<Wait['on'], AgentStatus> = {
  others: 'waiting',
  card: 'waiting',
  reservations: 'waiting',
  budget: 'held',
  repair: 'held',
};

interface Destination {
  status: AgentStatus;
  wait: Wait | null;
  activity: string;
}

/** The one place where an agent's status changes. Every move ends the present claim on it. */
function move(state: RunState, agent: Agent, to: Destination, delayMs = 0): void {
  if (!ALLOWED_MOVES[agent.status].includes(to.status)) {
    throw new Error(`@${agent.handle} cannot go from ${agent.status} to ${to.status}`);
  }
  const kept = to.status === 'idle' || to.status === 'held' ? 0 : agent.kept;
  state.ledger.reserve(state.leaseOf(agent), kept - agent.kept);
  const claim = to.status === 'working' ? queued(state, 'turn', agent, delayMs) : released(agent);
  state.agents.edit(agent, { ...to, ...claim, kept });
}

export const wake = (state: RunState, agent: Agent, { delayMs = 0, activity = 'Waking' } = {}): void =>
  move(state, agent, { status: 'working', wait: null, activity }, delayMs);

export const pause = (state: RunState, agent: Agent, wait: Wait, activity: string): void =>
  move(state, agent, { status: STATUS_WHILE[wait.on], wait, activity });

export const rest = (state: RunState, agent: Agent, activity: string): void =>
  move(state, agent, { status: 'idle', wait: null, activity });
