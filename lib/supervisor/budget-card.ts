import { isDeepStrictEqual } from 'node:util';
import { formatMoney, fromUsd, type Money, toUsd } from '@/lib/core/money';
import { plural } from '@/lib/core/text';
import type { Lease } from '@/lib/ledger/ledger';
import { tidy } from '@/lib/planner/budget';
import { openCards, raiseCard, withdraw } from './cards';
import { nameAll } from './hierarchy';
import { pausedOn, resumeHeld } from './holds';
import type { Agent } from './records';
import type { RunState } from './state';

const SHARE_TO_ADD = 0.5;
const LEAST_STEPS_TO_ADD = 3;

export const heldForMoney = (state: RunState) => pausedOn(state.busy(), 'budget');

/** The leases whose ceilings stopped these agents. */
export const exhaustedBy = (state: RunState, held: Agent[]): Lease[] => [
  ...new Set(held.map((agent) => state.ledger.tightest(state.leaseOf(agent)))),
];

function whatItBuys(state: RunState, held: Agent[], amount: Money): string {
  const seats = held.map((agent) => state.seatOf(agent));
  const spent = seats.reduce((sum, seat) => sum + seat.spent, 0);
  const calls = seats.reduce((sum, seat) => sum + seat.calls, 0);
  if (spent === 0) return `${formatMoney(amount)} lets the work begin: the budget did not cover one call.`;
  const steps = Math.max(1, Math.floor((amount * calls) / spent));
  return `${formatMoney(amount)} buys about ${plural(steps, 'more step')}, at the ${formatMoney(spent / calls)} that a step has cost so far.`;
}

/** Keeps one card open for all who are held for money, and none when nobody is. */
export function syncBudgetCard(state: RunState): void {
  const { root } = state.ledger;
  const held = heldForMoney(state);
  const [card] = openCards(state, 'budget');
  const leases = exhaustedBy(state, held);
  // Those still at work may leave money over, which would end a hold at the cap by itself.
  const isEarly =
    !card &&
    leases.every((lease) => lease === root) &&
    state.busy().some((agent) => agent.status === 'working');
  if (held.length === 0 || isEarly) return withdraw(state, card ? [card] : []);

  const wanted = Math.max(
    SHARE_TO_ADD * leases.reduce((sum, lease) => sum + (lease.ceiling ?? 0), 0),
    ...held.map((agent) => LEAST_STEPS_TO_ADD * agent.wait.needs),
  );
  const fresh = fromUsd(tidy(toUsd(wanted)));
  const raisesCap = leases.includes(root) || state.ledger.room(root) < (card?.amount ?? fresh);
  // An approval is bound to the amount and to where it comes from, so a card keeps both or is replaced.
  const kept = card?.detail.kind === 'budget' && card.detail.raisesCap === raisesCap ? card : undefined;
  const amount = kept?.amount ?? fresh;
  const shown = {
    title: leases.includes(root)
      ? `The run is held at its cap of ${formatMoney(root.ceiling ?? 0)}. Add ${formatMoney(amount)} to go on?`
      : `The budget of ${nameAll(held.map((agent) => agent.handle))} is used up. Add ${formatMoney(amount)} to go on?`,
    detail: {
      kind: 'budget' as const,
      raisesCap,
      holds: held.map(({ handle, wait }) => ({ handle, handover: wait.handover })),
      buys: whatItBuys(state, held, amount),
    },
  };
  if (kept) {
    if (!isDeepStrictEqual(kept.detail, shown.detail)) state.cards.edit(kept, shown);
    return;
  }
  withdraw(state, card ? [card] : []);
  raiseCard(state, {
    ...shown,
    amount,
    recommendation: 'Add it if what is left is worth that. The work goes on mid-task.',
  });
}

/** Only the owner's answers lead here. */
export function addMoney(state: RunState, amount: Money, { raisesCap }: { raisesCap: boolean }): void {
  const { ledger } = state;
  const held = heldForMoney(state);
  const raise = (lease: Lease, by: Money) => ledger.setCeiling(lease, (lease.ceiling ?? 0) + by);
  const hires = exhaustedBy(state, held).filter((lease) => lease !== ledger.root);
  for (const lease of hires) raise(lease, Math.floor(amount / hires.length));
  if (raisesCap) raise(ledger.root, amount);
  for (const agent of held) resumeHeld(state, agent);
}
