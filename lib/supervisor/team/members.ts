import { newId } from '@/lib/core/id';
import { oneLine } from '@/lib/core/text';
import { OWNER } from '@/lib/core/words';
import type { Effect } from '@/lib/supervisor/pattern';
import type { Agent, Assignment } from '@/lib/supervisor/state/records';
import type { RunState } from '@/lib/supervisor/state/state';
import { deliver } from './inbox';
import { wake } from './status';

type Hire = Extract<Effect, { type: 'hire' }>;

/** How many steps a member gets to finish the piece in hand once the run is wrapping up. */
export const GRACE_STEPS = 6;

function enlist(state: RunState, assignment: Assignment, { handle, role, kit, model, at }: Hire): Agent {
  const isHead = handle === assignment.head;
  const isHire = isHead && assignment.reportsTo !== null;
  return state.addAgent({
    id: newId('agent'),
    teamId: state.team.id,
    position: state.agents.size,
    handle,
    manager: isHead ? assignment.reportsTo : assignment.head,
    role,
    kit,
    model: model ?? assignment.brief.shape.model,
    effort: assignment.plan.effort,
    allowance: isHire ? state.ledger.lease(assignment.leaseId).ceiling : null,
    runId: state.run.id,
    assignmentId: assignment.id,
    status: 'idle',
    wait: null,
    activity: 'Not started',
    next: { do: 'call' },
    question: null,
    fence: 0,
    claimed: false,
    dueAt: null,
    briefingId: null,
    messageCount: 0,
    contextStart: 0,
    contextTokens: 0,
    entered: null,
    commit: at ?? assignment.brief.base,
    unsaved: false,
    machine: null,
    move: null,
    kept: 0,
    warned: false,
    stepsLeft: null,
    failures: 0,
    rounds: 0,
    lastWork: '',
    createdAt: new Date(),
  });
}

/** Gives the assignment a member: a new one, or one who is on the team and keeps all it has learned. */
export function seat(state: RunState, assignment: Assignment, hire: Hire): Agent {
  const agent = state.findAgent(hire.handle) ?? enlist(state, assignment, hire);
  if (agent.messageCount === 0 && assignment.measured) {
    // One who has never had a turn has nothing to keep, and can take any part.
    const { role, kit, model = assignment.brief.shape.model, at: commit = assignment.brief.base } = hire;
    state.agents.edit(agent, { role, kit, model, commit, briefingId: null });
  } else if (agent.runId !== state.run.id) {
    // The owner's branch has probably moved since its last run.
    mergeIntoCheckout(state, agent, assignment.brief.base);
    state.agents.edit(agent, { rounds: 0 });
  }
  state.agents.edit(agent, { runId: state.run.id, assignmentId: assignment.id, warned: false });
  state.seatOf(agent);
  return agent;
}

export function resetCheckout(state: RunState, agent: Agent, commit: string): void {
  if (agent.commit !== commit || agent.unsaved || agent.move)
    state.agents.edit(agent, { move: { how: 'reset', commit } });
}

/** After any reset that is still to be done. */
export function mergeIntoCheckout(state: RunState, agent: Agent, commit: string): void {
  const { move } = agent;
  state.agents.edit(agent, {
    move: move?.how === 'reset' ? { ...move, thenMerge: commit } : { how: 'merge', commit },
  });
}

/** The earlier conversation stays in the transcript, but no model is sent it again. */
export function startAfresh(state: RunState, agent: Agent, model: string): void {
  state.agents.edit(agent, {
    model,
    contextStart: agent.messageCount,
    contextTokens: 0,
    entered: null,
    briefingId: null,
  });
}

export function startTurn(state: RunState, agent: Agent, text: string): void {
  deliver(state, agent, text, 'now');
  if (agent.status !== 'idle') return;
  state.agents.edit(agent, { stepsLeft: state.run.wrappingUp ? GRACE_STEPS : null });
  wake(state, agent);
}

export function logStart(state: RunState, agent: Agent, assignment: Assignment): void {
  const isHead = agent.handle === assignment.head;
  const to = isHead ? (assignment.reportsTo ?? OWNER) : assignment.head;
  // A follow-up's task is the directive or report that Traffic has just shown.
  const isFollowUp = !assignment.measured && assignment.position > 0;
  const text = !isHead
    ? `As ${agent.role}`
    : isFollowUp
      ? 'Back at work.'
      : oneLine(assignment.brief.task, 300);
  state.log(agent.handle, to, 'started', text);
}
