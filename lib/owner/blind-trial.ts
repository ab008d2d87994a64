import { refused } from '@/lib/core/problem';
import { canProve } from '@/lib/supervisor/attempts';
import { topAssignment } from '@/lib/supervisor/hierarchy';
import type { RunState } from '@/lib/supervisor/state';
import type { TrafficLine } from './views';

// The owner knows which two shapes are in a trial. Until they have judged, they must not learn whose work is whose.

const HIDDEN = 'Hidden until you have judged the trial.';

export function isBlind(state: RunState): boolean {
  const top = topAssignment(state);
  return top?.brief.shape.pattern === 'trial' && top.status !== 'closed' && !canProve(top);
}

/** A start says nothing of the work. */
export const veiled = (line: TrafficLine): TrafficLine =>
  line.kind === 'started' ? line : { ...line, text: HIDDEN };

export function requireSighted(state: RunState): void {
  if (isBlind(state)) throw refused(`${HIDDEN} Its card will show both results.`);
}
