import { HEADCOUNT } from '@/lib/core/words';
import { raiseCard } from '@/lib/supervisor/cards/cards';
import { addChore } from '@/lib/supervisor/chores/errands';
import { offerSlice } from '@/lib/supervisor/delivery/hooks';
import { remember } from '@/lib/supervisor/memory/remember';
import type { Effect, Pattern, PatternEvent, Step } from '@/lib/supervisor/pattern';
import type { Assignment } from '@/lib/supervisor/state/records';
import type { RunState } from '@/lib/supervisor/state/state';
import { stopTurn } from '@/lib/supervisor/team/interrupt';
import { logStart, resetCheckout, seat, startAfresh, startTurn } from '@/lib/supervisor/team/members';
import { canProve } from '@/lib/verify/verdict';
import { attemptOf, recordOutcome } from './attempts';
import { finish } from './closing';
import { delegate, handOver } from './delegation';
import { checkedEvent, forgetRepairs, sendForRepair, standingCheck } from './repairs';

// Runs an assignment's pattern: events go to its reducer, and its effects are carried out here.

export const patternOf = (state: RunState, { brief }: Assignment): Pattern =>
  state.patterns[brief.shape.pattern];

export const vetoOf = (state: RunState, assignment: Assignment): string | undefined =>
  assignment.result ? assignment.result.veto : patternOf(state, assignment).vetoUntilFinished;

export const nextModelOf = (state: RunState, assignment: Assignment): string | undefined =>
  state.run.wrappingUp
    ? undefined
    : patternOf(state, assignment).nextModel?.(assignment.state, assignment.brief);

/** What there is to show for an assignment that is cut short, beyond what its head holds. */
export function finishedWorkOf(state: RunState, assignment: Assignment) {
  if (assignment.result || assignment.state === null) return assignment.result ?? undefined;
  return patternOf(state, assignment).finishedWork?.(assignment.state, assignment.brief);
}

export function startPattern(state: RunState, assignment: Assignment): void {
  follow(state, assignment, patternOf(state, assignment).start(assignment.brief));
}

export function tellPattern(state: RunState, assignment: Assignment, event: PatternEvent): void {
  follow(state, assignment, patternOf(state, assignment).react(assignment.state, event, assignment.brief));
}

function follow(state: RunState, assignment: Assignment, step: Step<unknown>): void {
  state.assignments.edit(assignment, { state: step.state });
  for (const effect of step.effects) {
    if (!(state.run.wrappingUp && startsNewWork(effect, assignment))) carryOut(state, assignment, effect);
  }
}

const startsNewWork = (effect: Effect, { head }: Assignment): boolean =>
  ['restart', 'delegate', 'hand-over', 'ask'].includes(effect.type) ||
  ((effect.type === 'hire' || effect.type === 'direct') && effect.handle !== head);

function carryOut(state: RunState, assignment: Assignment, effect: Effect): void {
  switch (effect.type) {
    case 'hire': {
      const agent = seat(state, assignment, effect);
      if (effect.at) resetCheckout(state, agent, effect.at);
      if (effect.text === '') return;
      logStart(state, agent, assignment);
      return startTurn(state, agent, effect.text);
    }
    case 'direct': {
      const agent = state.agent(effect.handle);
      if (effect.at) resetCheckout(state, agent, effect.at);
      state.log(effect.from, agent.handle, 'directive', effect.text);
      return startTurn(state, agent, effect.text);
    }
    case 'restart': {
      const agent = state.agent(effect.handle);
      startAfresh(state, agent, effect.model);
      forgetRepairs(state, assignment, agent.handle);
      resetCheckout(state, agent, effect.at ?? assignment.brief.base);
      logStart(state, agent, assignment);
      return startTurn(state, agent, effect.text);
    }
    case 'stop': {
      const agent = state.agent(effect.handle);
      if (agent.status === 'idle' || agent.next.do === 'end') return;
      // A call cut off is charged its worst case, so letting it end is cheaper.
      if (state.ledger.hasCall(agent.id)) return state.agents.edit(agent, { stepsLeft: 0 });
      return stopTurn(state, agent, effect.reason);
    }
    case 'check': {
      const { handle, commit } = effect;
      const known = standingCheck(assignment, handle, commit);
      if (!known) return addChore(state, { do: 'check', assignmentId: assignment.id, handle, commit });
      const event = checkedEvent(state, assignment, handle, known);
      return void state.agenda.push({ do: 'tell', assignmentId: assignment.id, event });
    }
    case 'repair':
      return sendForRepair(state, assignment, state.agent(effect.handle), effect);
    case 'note':
      return void state.log(HEADCOUNT, assignment.head, 'note', effect.text);
    case 'record':
      if (!effect.anchor && !canProve(assignment.brief.referee?.before)) return;
      return recordOutcome(
        state,
        attemptOf(state, assignment, effect),
        effect.success,
        effect.anchor ?? 'referee',
      );
    case 'job':
      return addChore(state, {
        do: 'job',
        assignmentId: assignment.id,
        job: effect.job,
        input: effect.input,
      });
    case 'ask': {
      const { type: _, title, recommendation, ...gate } = effect;
      const detail = { kind: 'gate' as const, assignmentId: assignment.id, ...gate };
      return raiseCard(state, { title, recommendation, detail });
    }
    case 'deliver':
      return offerSlice(state, assignment, effect);
    case 'delegate':
      return delegate(state, assignment, effect);
    case 'remember':
      return remember(state, effect.findings, effect.commit);
    case 'hand-over':
      return handOver(state, assignment, effect);
    case 'finish': {
      const { type: _, ...result } = effect;
      return finish(state, assignment, result);
    }
  }
}
