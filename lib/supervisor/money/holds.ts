import { formatMoney, type Money } from '@/lib/core/money';
import { prompt } from '@/lib/core/prompt';
import { clip, oneLine } from '@/lib/core/text';
import { OWNER } from '@/lib/core/words';
import { openCards, raiseCard } from '@/lib/supervisor/cards/cards';
import { queueChore } from '@/lib/supervisor/chores/errands';
import type { Wait } from '@/lib/supervisor/state/progress';
import type { Agent } from '@/lib/supervisor/state/records';
import type { RunState } from '@/lib/supervisor/state/state';
import { deliver } from '@/lib/supervisor/team/inbox';
import { pause, wake } from '@/lib/supervisor/team/status';
import { isCrowdedOut } from './funding';

const HANDOVER_LENGTH = 4000;

export type Paused<On extends Wait['on']> = Agent & { wait: Extract<Wait, { on: On }> };

export const pausedOn = <On extends Wait['on']>(agents: Agent[], on: On): Paused<On>[] =>
  agents.filter((agent): agent is Paused<On> => agent.wait?.on === on);

/** Suspends an agent whose work is saved, until `needs` is available to it again. */
export function holdForMoney(state: RunState, agent: Agent, handover: string, needs: Money): void {
  pause(
    state,
    agent,
    { on: 'budget', needs, handover: clip(handover, HANDOVER_LENGTH) },
    'Held: out of budget',
  );
  state.agents.edit(agent, { next: { do: 'call', handover } });
}

/** Wakes the manager, who would otherwise wait for ever. */
export function reportHold(state: RunState, agent: Agent, handover: string): void {
  const { reportsTo, parentId } = state.assignmentOf(agent);
  const spent = formatMoney(state.seatOf(agent).spent);
  const text = `Held at the end of its budget after ${spent}, with its work saved.\n\n${handover}`;
  state.log(agent.handle, reportsTo ?? OWNER, 'stopped', text);
  if (reportsTo === null || parentId) return;
  const values = {
    handle: agent.handle,
    text: clip(text, HANDOVER_LENGTH),
    auto: state.team.hires === 'auto',
  };
  deliver(state, state.agent(reportsTo), prompt('mail/held', values), 'soon');
}

export function resumeHeld(state: RunState, agent: Agent): void {
  const left = formatMoney(state.ledger.room(state.leaseOf(agent)));
  if (agent.messageCount > 0) deliver(state, agent, prompt('mail/resumed', { left }), 'never');
  state.agents.edit(agent, { warned: false });
  wake(state, agent);
}

/** Hands money that has come free to those who wait for it, and then to those who are held. */
export function shareMoney(state: RunState): void {
  const busy = state.busy();
  const waiting = pausedOn(busy, 'reservations');
  let promised = 0;
  for (const agent of waiting) {
    const { needs } = agent.wait;
    if (isCrowdedOut(state, agent, needs, promised)) continue;
    promised += needs;
    wake(state, agent);
  }
  const [first] = waiting;
  if (first) {
    // No call is left to settle, so one of them must make do with what there is, or wrap up.
    if (!busy.some((agent) => agent.status === 'working')) wake(state, first);
    return;
  }
  for (const agent of pausedOn(busy, 'budget')) {
    const { needs } = agent.wait;
    if (state.ledger.available(state.leaseOf(agent)) - promised < needs) continue;
    promised += needs;
    resumeHeld(state, agent);
  }
}

/** Something outside the team is broken. However many it stops, the owner gets one card. */
export function askForRepair(state: RunState, cause: string): void {
  if (openCards(state, 'retry').length > 0) return;
  raiseCard(state, {
    title: `The run is held: ${oneLine(cause, 240)}`,
    recommendation: 'Mend the cause, then try again. Nothing is lost, and nothing is spent meanwhile.',
    detail: { kind: 'retry', cause },
  });
}

/** The answer to a gap's card with which the run goes on as it is. */
export const GO_ON = 'go-on';
/** The answer that has the project copy in the ignored files which the card names. */
export const COPY_IN = 'copy';

export function askAboutGap(state: RunState, cause: string, ignoredFiles?: string[]): void {
  if (openCards(state, 'retry').length > 0) return;
  raiseCard(state, {
    title: `The run is held, since the tests seem to lack something: ${oneLine(cause.split(/\n|(?<=\.) /)[0] ?? '', 220)}`,
    recommendation:
      'Mend the project, then try again. Go on without that only if this failure is the code’s own, and what the work is to mend.',
    detail: { kind: 'retry', cause, isGap: true, ignoredFiles },
  });
}

export function holdForRepair(state: RunState, agent: Agent, cause: string): void {
  pause(state, agent, { on: 'repair' }, `Held: ${oneLine(cause, 80)}`);
  state.agents.edit(agent, { failures: 0 });
  askForRepair(state, cause);
}

export function retryAll(state: RunState): void {
  for (const agent of pausedOn(state.busy(), 'repair')) wake(state, agent);
  const blocked = new Set(openCards(state).map((card) => card.blocks));
  for (const chore of state.chores.filter(({ id, dueAt }) => dueAt === null && !blocked.has(id))) {
    queueChore(state, chore);
  }
}
