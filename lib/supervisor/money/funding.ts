import type { Money } from '@/lib/core/money';
import {
  type Call,
  DECENT_OUTPUT,
  fullOutput,
  fundsFor,
  keptFor,
  LEAST_OUTPUT,
  largestOutput,
} from '@/lib/ledger/call-size';
import type { Bill } from '@/lib/ledger/ledger';
import { worstCase } from '@/lib/model/pricing';
import type { Model } from '@/lib/model/types';
import type { Agent } from '@/lib/supervisor/state/records';
import type { RunState } from '@/lib/supervisor/state/state';

const WRAP_UP_OUTPUT = 2048;

const atMost = (tokens: number, model: Model): number => Math.min(tokens, model.maxOutputTokens);

/** What the agent could reserve now. Its own kept-back money counts, since a new call replaces it. */
const availableTo = (state: RunState, agent: Agent): Money =>
  state.ledger.available(state.leaseOf(agent)) + agent.kept;

/** Whether money that others have reserved, and may not use, is all that stands in the way. */
export const isCrowdedOut = (state: RunState, agent: Agent, needs: Money, promised = 0): boolean =>
  availableTo(state, agent) - promised < Math.min(needs, state.ledger.room(state.leaseOf(agent)));

/** The money with which a held agent can do real work again. */
export const fundsToResume = (model: Model, inputTokens: number): Money =>
  fundsFor({ model, inputTokens, keepBack: 1 }, atMost(DECENT_OUTPUT, model));

/** Leaves as much for each of the others who are about to call, so that a wide team starts together. */
function fairShare(state: RunState, agent: Agent, wanted: Money): Money {
  const available = availableTo(state, agent);
  if (available >= wanted * state.agents.size) return available;
  const poolOf = (member: Agent) => state.ledger.pool(state.leaseOf(member));
  const pool = poolOf(agent);
  const callers = state
    .busy()
    .filter((each) => each.status === 'working' && !state.ledger.hasCall(each.id) && poolOf(each) === pool);
  return Math.floor(available / callers.length);
}

function reserve(state: RunState, agent: Agent, call: Call, maxTokens: number): number {
  const lease = state.leaseOf(agent);
  const kept = keptFor(call, maxTokens);
  state.ledger.reserve(lease, -agent.kept);
  state.ledger.reserveCall(
    agent.id,
    lease,
    call.model.id,
    worstCase(call.model, call.inputTokens, maxTokens),
  );
  state.ledger.reserve(lease, kept);
  state.agents.edit(agent, { kept });
  return maxTokens;
}

export type Funding = { maxTokens: number } | { waitFor: Money } | null;

/** Reserves a call's worst case, and keeps back the calls that ending well would take. Null: the money is gone. */
export function fundWork(state: RunState, agent: Agent, model: Model, inputTokens: number): Funding {
  const callKeeping = (keepBack: number): Call => ({ model, inputTokens, keepBack });
  // A manager keeps one wake as well as its wrap-up call, and may spend that wake.
  const usual = callKeeping(agent.kit === 'manager' ? 2 : 1);
  const wanted = fullOutput(model, agent.effort);
  const needs = fundsFor(usual, atMost(DECENT_OUTPUT, model));

  if (isCrowdedOut(state, agent, needs)) {
    if (state.busy().some((other) => other !== agent && other.status === 'working'))
      return { waitFor: needs };
    state.ledger.releaseAll();
  }
  const funds = Math.min(
    availableTo(state, agent),
    Math.max(needs, fairShare(state, agent, fundsFor(usual, wanted))),
  );
  // An agent that has done nothing has nothing to wrap up.
  const choices = [usual, callKeeping(1), ...(agent.messageCount === 0 ? [callKeeping(0)] : [])];
  for (const call of choices) {
    const maxTokens = largestOutput(call, wanted, funds);
    if (maxTokens >= atMost(LEAST_OUTPUT, model))
      return { maxTokens: reserve(state, agent, call, maxTokens) };
  }
  return null;
}

/** Spends what was kept back. Null when even that is too little. */
export function fundWrapUp(state: RunState, agent: Agent, model: Model, inputTokens: number): number | null {
  const call = { model, inputTokens, keepBack: 0 };
  const maxTokens = largestOutput(call, atMost(WRAP_UP_OUTPUT, model), availableTo(state, agent));
  return maxTokens >= atMost(LEAST_OUTPUT, model) ? reserve(state, agent, call, maxTokens) : null;
}

/** Settles the agent's call, if it has one in flight. */
export function charge(state: RunState, agent: Agent, bill: Bill): void {
  if (!state.ledger.hasCall(agent.id)) return;
  const seat = state.seatOf(agent);
  const cost = state.ledger.settleCall(agent.id, bill);
  if (bill !== 'nothing') state.seats.edit(seat, { spent: seat.spent + cost, calls: seat.calls + 1 });
}

export function pay(state: RunState, agent: Agent, what: string, cost: Money): boolean {
  const lease = state.leaseOf(agent);
  if (cost > state.ledger.available(lease)) return false;
  state.ledger.reserveCall(agent.id, lease, what, cost);
  charge(state, agent, { cost, usage: null });
  return true;
}
