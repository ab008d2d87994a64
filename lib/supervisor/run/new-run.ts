import { eq } from 'drizzle-orm';
import { newId } from '@/lib/core/id';
import type { Money } from '@/lib/core/money';
import { refused } from '@/lib/core/problem';
import { briefTransaction } from '@/lib/db/brief-transaction';
import { commitAll, draftCommit } from '@/lib/db/commit';
import { only, sqlStateOf } from '@/lib/db/db';
import { into } from '@/lib/db/rows';
import { attachments } from '@/lib/db/schema/context';
import { leases } from '@/lib/db/schema/ledger';
import { chores, runs, teams } from '@/lib/db/schema/teams';
import { within } from '@/lib/db/statements';
import { hasCap, readCaps } from '@/lib/ledger/period-caps';
import type { Block } from '@/lib/model/types';
import { newChore } from '@/lib/supervisor/chores/errands';
import { jobFor } from '@/lib/supervisor/claims/claim';
import { homeOfNewTeam } from '@/lib/supervisor/claims/machine';
import type { Services } from '@/lib/supervisor/services';
import type { Team } from '@/lib/supervisor/state/records';

export type NewTeam = Pick<
  Team,
  'name' | 'project' | 'repository' | 'folder' | 'staysHome' | 'hires' | 'demo'
>;
export type NewRun = Omit<typeof runs.$inferInsert, 'id' | 'teamId' | 'status'> & { attached?: Block[] };

const UNIQUE_VIOLATION = '23505';

/** Opens a run, on a new team or one named by id, and starts planning it. Until its plan is approved, it may spend only `allowance`. */
export async function openRun(
  { db, machine }: Pick<Services, 'db' | 'machine'>,
  given: NewTeam | string,
  { attached = [], ...run }: NewRun,
  allowance: Money,
): Promise<string> {
  const runId = newId('run');
  const chore = newChore(runId, { do: 'plan' });
  const createdAt = new Date();
  await briefTransaction(db, async (tx) => {
    const isNew = typeof given !== 'string';
    const team = isNew
      ? {
          ...given,
          ...(await homeOfNewTeam(tx, machine, given)),
          id: newId('team'),
          allowedHosts: [],
          version: 0,
          createdAt,
        }
      : only(await tx.select().from(teams).where(eq(teams.id, given)));
    const granted = !team.demo && hasCap(await readCaps(tx)) ? 0 : null;
    const empty = { granted, setAside: 0, spent: 0, assumed: 0, reserved: 0 };
    const writes = [
      into(teams, isNew ? [team] : []),
      into(runs, [{ ...run, id: runId, teamId: team.id, status: 'running', createdAt }]),
      into(leases, [{ id: runId, runId, parentId: null, ceiling: allowance, ...empty }]),
      into(attachments, attached.length > 0 ? [{ runId, blocks: attached }] : []),
      into(chores, [chore]),
    ];
    await commitAll(within(tx), [draftCommit(null, writes, [jobFor(team, runId, 'chore', chore)])]);
  }).catch((error) => {
    if (sqlStateOf(error) !== UNIQUE_VIOLATION) throw error;
    throw refused('This team has just been given another run. Send your message to that one.');
  });
  return runId;
}
