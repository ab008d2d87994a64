import { eq } from 'drizzle-orm';
import { newId } from '@/lib/core/id';
import type { Money } from '@/lib/core/money';
import { refused } from '@/lib/core/problem';
import { only } from '@/lib/db/db';
import { attachments } from '@/lib/db/schema/context';
import { leases } from '@/lib/db/schema/ledger';
import { chores, runs, teams } from '@/lib/db/schema/teams';
import { hasCap, readCaps } from '@/lib/ledger/period-caps';
import type { Block } from '@/lib/model/types';
import type { Changes } from './changes';
import { newChore, queueChore } from './errands';
import { homeOfNewTeam } from './machine';
import type { Team } from './records';
import type { Services } from './services';

export type NewTeam = Pick<Team, 'name' | 'project' | 'repository' | 'hires' | 'demo'>;
export type NewRun = Omit<typeof runs.$inferInsert, 'id' | 'teamId' | 'status'> & { attached?: Block[] };

/** Opens a run, on a new team or one named by id, and starts planning it. Until its plan is approved, it may spend only `allowance`. */
export async function openRun(
  { db, changes, machine }: Pick<Services, 'db' | 'machine'> & { changes: Changes },
  team: NewTeam | string,
  { attached, ...run }: NewRun,
  allowance: Money,
): Promise<string> {
  const runId = newId('run');
  const teamId = typeof team === 'string' ? team : newId('team');
  const chore = newChore(runId, { do: 'plan' });
  await db.transaction(async (tx) => {
    if (typeof team !== 'string')
      await tx
        .insert(teams)
        .values({ ...team, ...(await homeOfNewTeam(tx, machine)), id: teamId, allowedHosts: [], version: 0 });
    const added = await tx
      .insert(runs)
      .values({ ...run, id: runId, teamId, status: 'running', createdAt: new Date() })
      .onConflictDoNothing()
      .returning({ id: runs.id });
    if (added.length === 0)
      throw refused('This team has just been given another run. Send your message to that one.');
    const { demo } = only(await tx.select().from(teams).where(eq(teams.id, teamId)));
    const granted = !demo && hasCap(await readCaps(tx)) ? 0 : null;
    const empty = { granted, setAside: 0, spent: 0, assumed: 0, reserved: 0 };
    await tx.insert(leases).values({ id: runId, runId, parentId: null, ceiling: allowance, ...empty });
    if (attached?.length) await tx.insert(attachments).values({ runId, blocks: attached });
    await tx.insert(chores).values(chore);
  });
  // The chore is due already, so the sweep would find it after a crash here.
  await changes.change(runId, (state) => {
    const waiting = state.chores.lookUp(chore.id);
    if (waiting && !waiting.claimed) queueChore(state, waiting);
  });
  return runId;
}
