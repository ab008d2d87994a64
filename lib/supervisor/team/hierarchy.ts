import type { Agent, Assignment } from '@/lib/supervisor/state/records';
import type { RunState } from '@/lib/supervisor/state/state';

/** Whom an agent answers to in this run, nearest first. The run's head answers only to the owner. */
export function superiorsOf(state: RunState, agent: Agent): Agent[] {
  const chain: Agent[] = [];
  for (let at = agent; at.manager !== null && at.handle !== state.run.head; ) {
    at = state.agent(at.manager);
    chain.push(at);
  }
  return chain;
}

export const isUnder = (state: RunState, agent: Agent, senior: Agent): boolean =>
  superiorsOf(state, agent).includes(senior);

/** A run given to a worker takes in only that worker and those below it. */
export const isInRun = (state: RunState, agent: Agent): boolean =>
  (superiorsOf(state, agent).at(-1) ?? agent).handle === state.run.head;

export const openAssignmentOf = (state: RunState, agent: Agent): Assignment | undefined => {
  const assignment = state.assignments.lookUp(agent.assignmentId);
  return assignment?.status === 'open' ? assignment : undefined;
};

/** The unfinished assignments, proposed hires included, whose results will climb to this agent. */
export function workOutFor(state: RunState, senior: Agent): Assignment[] {
  return state.assignments.filter(({ status, reportsTo }) => {
    if (status === 'closed' || reportsTo === null) return false;
    return reportsTo === senior.handle || isUnder(state, state.agent(reportsTo), senior);
  });
}

/** The nearest delegated assignment that the agent works within. No message crosses from one to another. */
export const delegationOf = (state: RunState, agent: Agent): Assignment | undefined =>
  [agent, ...superiorsOf(state, agent)]
    .map((each) => openAssignmentOf(state, each))
    .find((each) => each?.parentId);

/** The assignment that the run's result comes from. */
export const topAssignment = (state: RunState): Assignment | undefined =>
  state.assignments.all().findLast((assignment) => assignment.reportsTo === null);

const MOST_NAMED = 5;

export function nameAll(handles: string[]): string {
  const named = handles.slice(0, MOST_NAMED).map((handle) => `@${handle}`);
  const more = handles.length - named.length;
  return named.join(', ') + (more > 0 ? ` and ${more} more` : '');
}
