import { prompt } from '@/lib/core/prompt';
import type { Shape } from '@/lib/core/words';
import type { Plan } from '@/lib/planner/types';
import { mergeCardsOf, withdrawOffer } from '@/lib/supervisor/delivery/hooks';
import type { Agent, Assignment } from '@/lib/supervisor/state/records';
import type { RunState } from '@/lib/supervisor/state/state';
import { isInRun, openAssignmentOf, superiorsOf, topAssignment } from '@/lib/supervisor/team/hierarchy';
import { deliver, wakingLetters } from '@/lib/supervisor/team/inbox';
import { begin, leaseFor } from './assignments';
import { propose } from './proposal';
import { patternOf } from './protocol';

/** An agent keeps its model and tools for life, so more work for it has only one shape. */
export function shapeFor(state: RunState, agent: Agent, last: Assignment | undefined): Shape {
  const plain = agent.kit === 'manager' ? 'manager' : 'solo';
  const pattern = last ? patternOf(state, last).followUp : plain;
  return {
    pattern,
    model: agent.model,
    width: pattern === last?.brief.shape.pattern ? last.brief.shape.width : 1,
  };
}

export const lastHeadedBy = (state: RunState, agent: Agent): Assignment | undefined =>
  state.assignments.all().findLast(({ head, state: progress }) => head === agent.handle && progress !== null);

/** Under auto, a manager may spend freely within its own lease, so each directive renews the hire's allowance. */
export function renewAllowance(state: RunState, agent: Agent): void {
  const lease = leaseFor(state, agent);
  if (state.team.hires !== 'auto' || agent.allowance === null || lease.parentId === null) return;
  state.ledger.setCeiling(lease, Math.max(lease.ceiling ?? 0, lease.spent + agent.allowance));
}

/** Denied work has left the checkout, or is about to, and its member is told so by `setAside`. */
function tellOfEarlierWork(state: RunState, agent: Agent, { brief, reportsTo }: Assignment): void {
  const held = agent.move?.how === 'reset' ? agent.move.commit : agent.commit;
  if (held === brief.base) return;
  // A manager may have brought a hire's work in.
  const isUnmerged =
    reportsTo === null &&
    !state.run.mergedAs &&
    !mergeCardsOf(state).some(({ status }) => status === 'approved');
  deliver(state, agent, prompt('mail/follow-up', { isUnmerged }), 'never');
}

function followUp(state: RunState, agent: Agent, top: Assignment): void {
  const letters = wakingLetters(state, agent);
  for (const letter of letters) state.mail.remove(letter);
  const last = lastHeadedBy(state, agent);
  const shape = shapeFor(state, agent, last);
  const plan: Plan = { ...(last ?? top).plan, ...shape, ladder: [shape], effort: agent.effort };

  if (top.status === 'closed') {
    withdrawOffer(state);
    state.editRun({ outcome: null, attempt: null });
  }
  if (last) tellOfEarlierWork(state, agent, last);
  renewAllowance(state, agent);
  const assignment = propose(state, {
    head: agent.handle,
    reportsTo: superiorsOf(state, agent)[0]?.handle ?? null,
    task: letters.map((letter) => letter.text).join('\n\n'),
    notes: '',
    plan,
    referee: last?.referee ?? null,
    signed: last?.brief.referee,
    judge: null,
    base: last?.base ?? top.brief.base,
    start: (last ?? top).brief.base,
    measured: false,
  });
  begin(state, assignment);
}

/** A directive or a report that reaches an idle agent becomes its next assignment, in the same conversation. */
export function startFollowUps(state: RunState): void {
  const readers = state.mail
    .filter((letter) => letter.wakes !== 'never')
    .map((letter) => state.agents.get(letter.agentId));
  for (const agent of new Set(readers)) {
    if (agent.status !== 'idle' || openAssignmentOf(state, agent) || !isInRun(state, agent)) continue;
    const top = topAssignment(state);
    // A returning head is not seated until its referee has been run.
    const isAwaited = state.assignments.find(
      ({ head, status }) => head === agent.handle && status === 'open',
    );
    if (top && !isAwaited) followUp(state, agent, top);
  }
}
