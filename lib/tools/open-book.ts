import { refused } from '@/lib/core/problem';
import { delegationOf } from '@/lib/supervisor/hierarchy';
import { patternOf } from '@/lib/supervisor/protocol';
import type { Agent } from '@/lib/supervisor/records';
import type { RunState } from '@/lib/supervisor/state';

/** A task taken from a project's history has its solution in public, where the web could show it. */
export function requireOpenBook(state: RunState, agent: Agent): void {
  const parent = state.assignments.lookUp(delegationOf(state, agent)?.parentId ?? '');
  if (parent && patternOf(state, parent).forgetful)
    throw refused('This job is done from the checkout alone, without the web or questions.');
}
