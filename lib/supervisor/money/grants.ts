import { and, isNotNull, isNull } from 'drizzle-orm';
import type { Money } from '@/lib/core/money';
import type { Db } from '@/lib/db/db';
import { runs } from '@/lib/db/schema/teams';
import { dropGrant, raiseGrant, roomFor, takeGrant, writeGrant } from '@/lib/ledger/period-caps';
import type { RunState } from '@/lib/supervisor/state/state';

/** A run that was granted less than its own cap asks again this often, as others may have left money over. */
const ASK_AGAIN_MS = 5000;

export function wantsGrant({ ledger: { root }, run }: RunState): boolean {
  if (root.granted === null || root.granted >= (root.ceiling ?? 0)) return false;
  return run.grantedAt === null || Date.now() - run.grantedAt.getTime() > ASK_AGAIN_MS;
}

type Read = <T>(look: (state: RunState) => T) => Promise<T>;

/** Takes as much of the run's own cap as the daily and monthly caps leave, and returns the change that records it. */
export async function seekGrant(db: Db, read: Read): Promise<(state: RunState) => void> {
  const { id, ceiling, returns } = await read(({ ledger, run }) => ({
    ...ledger.root,
    returns: run.grantReturns,
  }));
  const amount = await takeGrant(db, id, ceiling ?? 0);
  return (state) => {
    const { granted } = state.ledger.root;
    // Had the run given its grant back meanwhile, others could have been granted this money too.
    if (granted === null || state.run.grantReturns !== returns) return;
    state.ledger.setGrant(Math.max(granted, amount));
    state.editRun({ grantedAt: new Date() });
  };
}

/** Leaves the run only what it has reserved, so that the rest is there for others. */
export function returnGrant(state: RunState): void {
  const { id, spent, reserved } = state.ledger.root;
  state.ledger.setGrant(spent + reserved);
  state.editRun({ grantedAt: null, grantReturns: state.run.grantReturns + 1 });
  state.outbox.extras.push((tx) => (reserved > 0 ? writeGrant(tx, id, spent + reserved) : dropGrant(tx, id)));
}

export function returnUnusedGrant(state: RunState): void {
  const { granted, spent, reserved } = state.ledger.root;
  if (granted !== null && (granted > spent + reserved || state.run.grantedAt)) returnGrant(state);
}

/** The owner lets this one run pass the daily or monthly cap by so much. */
export function exceedCaps(state: RunState, amount: Money): void {
  const { id, granted } = state.ledger.root;
  if (granted === null) return;
  state.ledger.setGrant(granted + amount);
  state.outbox.extras.push((tx) => raiseGrant(tx, id, granted + amount));
}

/** The runs held by a daily or monthly cap that now leaves them enough, oldest first. */
export async function* runsWithRoomAgain(db: Db): AsyncGenerator<string> {
  const isHeld = and(isNull(runs.endedAt), isNotNull(runs.needsGrant));
  const held = await db
    .select({ id: runs.id, needs: runs.needsGrant })
    .from(runs)
    .where(isHeld)
    .orderBy(runs.createdAt);
  for (const { id, needs } of held) if ((await roomFor(db, id)).room >= (needs ?? 0)) yield id;
}
