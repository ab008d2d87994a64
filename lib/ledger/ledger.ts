import type { Money } from '@/lib/core/money';
import type { Rows } from '@/lib/db/rows';
import type { charges, leases, reservations } from '@/lib/db/schema/ledger';
import type { Usage } from '@/lib/model/types';

export type Lease = Readonly<typeof leases.$inferSelect>;
export type Reservation = Readonly<typeof reservations.$inferSelect>;
export type Charge = typeof charges.$inferSelect;

/** What a call cost: as reported, nothing at all, or nobody knows. */
export type Bill = { cost: Money; usage: Usage | null } | 'nothing' | 'unknown';

/** The part of its parent's money that a lease ties up and has not spent. */
const tiedUp = (lease: Lease): Money => Math.max(lease.reserved, lease.setAside - lease.spent);
export const belowCeiling = (lease: Lease): Money =>
  (lease.ceiling ?? Number.POSITIVE_INFINITY) - lease.spent;
const unspent = (lease: Lease): Money =>
  Math.min(belowCeiling(lease), (lease.granted ?? Number.POSITIVE_INFINITY) - lease.spent);

/**
 * One run's money. Its one rule: nothing is reserved unless, at every lease from there to the root,
 * spent plus reserved stays within the ceiling.
 */
export class Ledger {
  constructor(
    private readonly runId: string,
    private readonly leases: Rows<Lease>,
    private readonly reservations: Rows<Reservation>,
    private readonly book: (charge: Charge) => void,
  ) {}

  get root(): Lease {
    return this.leases.get(this.runId);
  }

  lease(id: string): Lease {
    return this.leases.get(id);
  }

  /** Opens the lease under its parent, or returns it as it is when it exists. */
  open(id: string, parentId: string, ceiling: Money | null): Lease {
    const empty = { granted: null, setAside: 0, spent: 0, assumed: 0, reserved: 0 };
    return this.leases.lookUp(id) ?? this.leases.add({ id, runId: this.runId, parentId, ceiling, ...empty });
  }

  /** An earlier hire with this handle may have opened the lease and never begun. Its terms do not carry over. */
  openForHire(id: string, parentId: string, ceiling: Money | null): void {
    this.leases.edit(this.open(id, parentId, ceiling), { parentId, ceiling });
  }

  setCeiling(lease: Lease, ceiling: Money): void {
    this.leases.edit(lease, { ceiling });
  }

  setGrant(granted: Money | null): void {
    this.leases.edit(this.root, { granted });
  }

  /** Puts by up to its ceiling for this lease alone, as far as the parent can while keeping `margin`. */
  carve(lease: Lease, margin: Money): void {
    if (lease.ceiling === null || lease.parentId === null) return;
    const spare = Math.max(0, this.available(this.lease(lease.parentId)) - margin);
    this.change(lease, { setAside: Math.min(lease.ceiling, lease.spent + tiedUp(lease) + spare) });
  }

  /** What was put by and not used flows back. The lease can still draw on its parent, up to its ceiling. */
  release(lease: Lease): void {
    if (lease.setAside > 0) this.change(lease, { setAside: 0 });
  }

  releaseAll(): void {
    for (const lease of this.leases.all()) this.release(lease);
  }

  /** What could be reserved now. */
  available(lease: Lease): Money {
    const own = unspent(lease) - lease.reserved;
    if (lease.parentId === null) return own;
    return Math.min(own, tiedUp(lease) - lease.reserved + this.available(this.lease(lease.parentId)));
  }

  /** What could be reserved if every reservation came back unused. */
  room(lease: Lease): Money {
    return Math.min(...this.chain(lease).map(unspent));
  }

  /** The lease, from this one to the root, whose ceiling is nearest. */
  tightest(lease: Lease): Lease {
    return this.chain(lease).reduce((tightest, each) =>
      belowCeiling(each) <= belowCeiling(tightest) ? each : tightest,
    );
  }

  /** The nearest lease with money of its own. All who draw on it compete for that money. */
  pool(lease: Lease): Lease {
    return this.chain(lease).find((each) => each.setAside > 0) ?? this.root;
  }

  /** Reserves money, or with a negative amount gives it back. */
  reserve(lease: Lease, amount: Money): void {
    if (amount === 0) return;
    if (!Number.isSafeInteger(amount) || amount > Math.max(0, this.available(lease))) {
      throw new RangeError(`Lease ${lease.id} cannot reserve ${amount}`);
    }
    this.change(lease, { reserved: lease.reserved + amount });
  }

  reserveCall(spenderId: string, lease: Lease, model: string, worstCase: Money): void {
    if (this.hasCall(spenderId)) throw new Error(`${spenderId} has a call in flight`);
    this.reserve(lease, worstCase);
    this.reservations.add({ id: spenderId, runId: this.runId, leaseId: lease.id, model, amount: worstCase });
  }

  hasCall(spenderId: string): boolean {
    return this.reservations.lookUp(spenderId) !== undefined;
  }

  /** Closes the spender's call, if it has one, and returns what it was charged. */
  settleCall(spenderId: string, bill: Bill): Money {
    const reservation = this.reservations.lookUp(spenderId);
    if (!reservation) return 0;
    this.reservations.remove(reservation);
    const lease = this.lease(reservation.leaseId);
    this.reserve(lease, -reservation.amount);
    if (bill === 'nothing') return 0;

    const assumed = bill === 'unknown';
    const amount = assumed ? reservation.amount : bill.cost;
    for (const each of this.chain(lease)) {
      this.change(each, { spent: each.spent + amount, assumed: each.assumed + (assumed ? amount : 0) });
    }
    const usage = assumed ? null : bill.usage;
    this.book({
      runId: this.runId,
      spenderId,
      model: reservation.model,
      amount,
      assumed,
      usage,
      at: new Date(),
    });
    return amount;
  }

  private chain(lease: Lease): Lease[] {
    return lease.parentId === null ? [lease] : [lease, ...this.chain(this.lease(lease.parentId))];
  }

  /** Keeps each parent's `reserved` equal to its own reservations plus what its children tie up. */
  private change(lease: Lease, patch: Partial<Lease>): void {
    const before = tiedUp(lease);
    this.leases.edit(lease, patch);
    const difference = tiedUp(lease) - before;
    if (difference === 0 || lease.parentId === null) return;
    const parent = this.lease(lease.parentId);
    this.change(parent, { reserved: parent.reserved + difference });
  }
}
