import { and, eq, gte, lte, sql } from 'drizzle-orm';
import { toUsd } from '@/lib/core/money';
import { HEADCOUNT } from '@/lib/core/words';
import { charges } from '@/lib/db/schema/ledger';
import { messages, seats } from '@/lib/db/schema/teams';
import type { Context } from '@/lib/owner/context';
import { groupBy } from '@/lib/payoff/group';

// Times are milliseconds since the epoch.

export interface Turn {
  from: number;
  to: number;
}

export interface Lane {
  /** `headcount` for the planner's own call. */
  handle: string;
  turns: Turn[];
  calls: { at: number; usd: number }[];
}

export interface Timeline {
  from: number;
  to: number;
  lanes: Lane[];
}

/** A turn runs from the message that wakes an agent to the reply that calls no tool. */
function turnsOf(steps: { at: Date; endsTurn: boolean }[]): Turn[] {
  const turns: Turn[] = [];
  let open: Turn | undefined;
  for (const { at, endsTurn } of steps) {
    if (!open) {
      open = { from: at.getTime(), to: at.getTime() };
      turns.push(open);
    }
    open.to = at.getTime();
    if (endsTurn) open = undefined;
  }
  return turns;
}

export async function showTimeline({ db, changes }: Context, runId: string): Promise<Timeline> {
  const { from, to, handles } = await changes.read(runId, ({ run, agents }) => ({
    from: run.createdAt,
    to: run.endedAt ?? new Date(),
    handles: new Map(agents.all().map(({ id, handle }) => [id, handle])),
  }));
  // A conversation outlives its run, but a team has one run at a time.
  const steps = await db
    .select({
      agentId: messages.agentId,
      at: messages.at,
      endsTurn: sql<boolean>`${messages.role} = 'assistant' and strpos(${messages.content}, '"type":"tool_use"') = 0`,
    })
    .from(seats)
    .innerJoin(messages, eq(messages.agentId, seats.agentId))
    .where(and(eq(seats.runId, runId), gte(messages.at, from), lte(messages.at, to)))
    .orderBy(messages.seq);
  const calls = await db
    .select({ spenderId: charges.spenderId, at: charges.at, amount: charges.amount })
    .from(charges)
    .where(eq(charges.runId, runId))
    .orderBy(charges.at);

  const handleOf = (id: string) => handles.get(id) ?? HEADCOUNT;
  const stepsOf = groupBy(steps, ({ agentId }) => handleOf(agentId));
  const callsOf = groupBy(calls, ({ spenderId }) => handleOf(spenderId));
  const lanes = [HEADCOUNT, ...handles.values()].map((handle) => ({
    handle,
    turns: turnsOf(stepsOf.get(handle) ?? []),
    calls: (callsOf.get(handle) ?? []).map(({ at, amount }) => ({ at: at.getTime(), usd: toUsd(amount) })),
  }));
  return {
    from: from.getTime(),
    to: Math.max(to.getTime(), calls.at(-1)?.at.getTime() ?? 0),
    lanes: lanes.filter(({ turns, calls }) => turns.length + calls.length > 0),
  };
}
