import { isDeepStrictEqual } from 'node:util';
import { formatMoney, fromUsd, type Money, toUsd } from '@/lib/core/money';
import { plural } from '@/lib/core/text';
import { belowCeiling, type Lease } from '@/lib/ledger/ledger';
import { tidy } from '@/lib/planner/budget';
import { type CardOf, openCards, raiseCard, withdraw } from '@/lib/supervisor/cards/cards';
import type { Agent } from '@/lib/supervisor/state/records';
import type { RunState } from '@/lib/supervisor/state/state';
import { nameAll } from '@/lib/supervisor/team/hierarchy';
import { exceedCaps } from './grants';
import { pausedOn, resumeHeld } from './holds';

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

/** The daily or monthly cap is all that stands in the agent's way. */
const lacksOnlyGrant = ({ ledger }: RunState, lease: Lease, needs: Money): boolean =>
  ledger.root.granted !== null && belowCeiling(ledger.tightest(lease)) - ledger.root.reserved >= needs;

type Source = Pick<CardOf<'budget'>['detail'], 'raisesCap' | 'passesPeriodCap'>;

function titleOf(state: RunState, held: Agent[], { passesPeriodCap }: Source, amount: Money): string {
  const { root } = state.ledger;
  if (passesPeriodCap)
    return `The run is held by your daily or monthly cap. Let it go ${formatMoney(amount)} over?`;
  const cause = exhaustedBy(state, held).includes(root)
    ? `The run is held at its cap of ${formatMoney(root.ceiling ?? 0)}`
    : `The budget of ${nameAll(held.map((agent) => agent.handle))} is used up`;
  return `${cause}. Add ${formatMoney(amount)} to go on?`;
}

/** Keeps one card open for all who are held for money, and none when nobody is. */
export function syncBudgetCard(state: RunState): void {
  const { root } = state.ledger;
  const held = heldForMoney(state);
  const [card] = openCards(state, 'budget');
  const leases = exhaustedBy(state, held);
  const passesPeriodCap =
    held.length > 0 && held.every((agent) => lacksOnlyGrant(state, state.leaseOf(agent), agent.wait.needs));
  const needs = held.map((agent) => agent.wait.needs);
  const needsGrant = passesPeriodCap ? Math.min(...needs) + root.reserved : null;
  if (needsGrant !== state.run.needsGrant) state.editRun({ needsGrant });

  // Those still at work may leave money over, which would end a hold at the cap by itself.
  const isEarly =
    !card &&
    leases.every((lease) => lease === root) &&
    state.busy().some((agent) => agent.status === 'working');
  if (held.length === 0 || isEarly) return withdraw(state, card ? [card] : []);

  const ceilings = leases.reduce((sum, lease) => sum + (lease.ceiling ?? 0), 0);
  const wanted = Math.max(
    passesPeriodCap ? 0 : SHARE_TO_ADD * ceilings,
    LEAST_STEPS_TO_ADD * Math.max(...needs),
  );
  const fresh = fromUsd(tidy(toUsd(wanted)));
  const raisesCap =
    !passesPeriodCap && (leases.includes(root) || belowCeiling(root) < (card?.amount ?? fresh));
  // An approval is bound to the amount and to where it comes from, so a card keeps both or is replaced.
  const isSame =
    card?.detail.kind === 'budget' &&
    card.detail.raisesCap === raisesCap &&
    card.detail.passesPeriodCap === passesPeriodCap;
  const amount = (isSame && card.amount) || fresh;
  const detail = {
    kind: 'budget' as const,
    raisesCap,
    passesPeriodCap,
    holds: held.map(({ handle, wait }) => ({ handle, handover: wait.handover })),
    buys: whatItBuys(state, held, amount),
  };
  const title = titleOf(state, held, detail, amount);
  if (isSame) {
    if (!isDeepStrictEqual(card.detail, detail)) state.cards.edit(card, { title, detail });
    return;
  }
  withdraw(state, card ? [card] : []);
  const recommendation = passesPeriodCap
    ? 'Leave it, unless it is urgent: it goes on by itself once the cap has room again.'
    : 'Add it if what is left is worth that. The work goes on mid-task.';
  raiseCard(state, { title, detail, amount, recommendation });
}

/** Only the owner's answers lead here. */
export function addMoney(state: RunState, amount: Money, { raisesCap, passesPeriodCap }: Source): void {
  const { ledger } = state;
  const held = heldForMoney(state);
  const raise = (lease: Lease, by: Money) => ledger.setCeiling(lease, (lease.ceiling ?? 0) + by);
  const hires = passesPeriodCap ? [] : exhaustedBy(state, held).filter((lease) => lease !== ledger.root);
  for (const lease of hires) raise(lease, Math.floor(amount / hires.length));
  if (raisesCap) raise(ledger.root, amount);
  if (passesPeriodCap) exceedCaps(state, amount);
  for (const agent of held) resumeHeld(state, agent);
}
