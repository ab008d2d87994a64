import { refused } from '@/lib/core/problem';
import type { RunView } from '@/lib/owner/views';
import { canProve } from '@/lib/supervisor/attempts';
import { topAssignment } from '@/lib/supervisor/hierarchy';
import type { RunState } from '@/lib/supervisor/state';

// The owner knows which two shapes are in a trial. Until they have judged, they must not learn whose work is whose.

const HIDDEN = 'Hidden until you have judged the trial.';

export function isBlind(state: RunState): boolean {
  const top = topAssignment(state);
  return top?.brief.shape.pattern === 'trial' && top.status !== 'closed' && !canProve(top);
}

/** The run without anything that a member wrote or is doing. Its cards carry no signatures. */
export const veiled = (run: RunView): RunView => ({
  ...run,
  traffic: run.traffic.map((line) => (line.kind === 'started' ? line : { ...line, text: HIDDEN })),
  agents: run.agents.map((agent) => ({ ...agent, activity: 'In a blind trial' })),
  boards: run.boards.filter(({ pattern }) => pattern === 'trial'),
});

export function requireSighted(state: RunState): void {
  if (isBlind(state)) throw refused(`${HIDDEN} Its card will show both results.`);
}
