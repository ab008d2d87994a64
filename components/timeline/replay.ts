import type { Lane, Timeline } from '@/lib/owner/runs/timeline';
import type { AgentView, RunView } from '@/lib/owner/views';

/** What the run screen showed at an earlier moment. */
export type Replay = Pick<RunView, 'agents' | 'traffic'>;

export const spentBy = ({ calls }: Lane, at: number): number =>
  calls.reduce((sum, call) => sum + (call.at <= at ? call.usd : 0), 0);

export const isWorking = ({ turns }: Lane, at: number): boolean =>
  turns.some(({ from, to }) => from <= at && at < to);

function agentAt(agent: AgentView, lane: Lane | undefined, at: number): AgentView {
  const spentUsd = lane ? spentBy(lane, at) : 0;
  if (lane && isWorking(lane, at)) return { ...agent, spentUsd, status: 'working', activity: 'On a turn' };
  const hasStarted = lane?.turns.some(({ from }) => from <= at);
  return { ...agent, spentUsd, status: 'idle', activity: hasStarted ? 'Idle' : 'Not started' };
}

export function replayAt({ agents, traffic }: Replay, { lanes }: Timeline, at: number): Replay {
  const laneOf = new Map(lanes.map((lane) => [lane.handle, lane]));
  return {
    agents: agents.map((agent) => agentAt(agent, laneOf.get(agent.handle), at)),
    traffic: traffic.filter((line) => Date.parse(line.at) <= at),
  };
}
