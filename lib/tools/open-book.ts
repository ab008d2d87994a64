import { refused } from '@/lib/core/problem';
import { patternOf } from '@/lib/supervisor/assignments/protocol';
import type { Agent } from '@/lib/supervisor/state/records';
import type { RunState } from '@/lib/supervisor/state/state';
import { delegationOf } from '@/lib/supervisor/team/hierarchy';

/** A task taken from a project's history has its solution in public, where the web could show it. */
export function requireOpenBook(state: RunState, agent: Agent): void {
  const parent = state.assignments.lookUp(delegationOf(state, agent)?.parentId ?? '');
  if (parent && patternOf(state, parent).forgetful)
    throw refused('This job is done from the checkout alone, without the web or questions.');
}
