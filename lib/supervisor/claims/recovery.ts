import { isNotNull, lt } from 'drizzle-orm';
import type { Db } from '@/lib/db/db';
import { agents, chores } from '@/lib/db/schema/teams';
import { interruptChore, queueChore } from '@/lib/supervisor/chores/errands';
import { askForRepair, holdForRepair } from '@/lib/supervisor/money/holds';
import type { Agent, Chore } from '@/lib/supervisor/state/records';
import type { RunState } from '@/lib/supervisor/state/state';
import { interrupt } from '@/lib/supervisor/team/interrupt';
import { wake } from '@/lib/supervisor/team/status';
import { released } from './claim';

/** Work that keeps breaking would otherwise be started, and paid for, without end. */
const MOST_RESTARTS = 8;

export interface Setback {
  cause: string;
  /** Trying again cannot help until the owner has mended something. */
  needsOwner?: boolean;
  delayMs?: number;
}

function restartTurn(state: RunState, agent: Agent, { cause, needsOwner, delayMs }: Setback): void {
  interrupt(state, agent);
  const failures = agent.failures + Number(agent.claimed);
  if (needsOwner || failures > MOST_RESTARTS) return holdForRepair(state, agent, cause);
  state.agents.edit(agent, { failures });
  wake(state, agent, { delayMs, activity: 'Recovering' });
}

function restartChore(state: RunState, chore: Chore, { cause, needsOwner, delayMs }: Setback): void {
  interruptChore(state, chore);
  const failures = chore.failures + Number(chore.claimed);
  if (needsOwner || failures > MOST_RESTARTS) {
    state.chores.edit(chore, { ...released(chore), failures: 0 });
    return askForRepair(state, cause);
  }
  state.chores.edit(chore, { failures });
  queueChore(state, chore, delayMs);
}

/** Queues a turn or chore again, to go on from its last committed step. */
export function restart(state: RunState, id: string, setback: Setback): void {
  const chore = state.chores.lookUp(id);
  if (chore) restartChore(state, chore, setback);
  else restartTurn(state, state.agents.get(id), setback);
}

export function restartOverdue(state: RunState, before: Date): void {
  for (const { id, dueAt } of [...state.busy(), ...state.chores.all()]) {
    if (dueAt && dueAt < before)
      restart(state, id, { cause: 'The process that ran this work keeps dying. See its log.' });
  }
}

/** The runs with work that is queued or running or, given a time, that was due before it. */
export async function runsWithWork(db: Db, dueBefore?: Date): Promise<string[]> {
  const isDue = ({ dueAt }: typeof agents | typeof chores) =>
    dueBefore ? lt(dueAt, dueBefore) : isNotNull(dueAt);
  const found = await db
    .select({ runId: agents.runId })
    .from(agents)
    .where(isDue(agents))
    .union(db.select({ runId: chores.runId }).from(chores).where(isDue(chores)));
  return found.map(({ runId }) => runId);
}
