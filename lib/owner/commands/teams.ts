import { and, count, desc, eq, inArray, max, type SQL, sql, sum } from 'drizzle-orm';
import { toUsd } from '@/lib/core/money';
import { notFound } from '@/lib/core/problem';
import type { Db } from '@/lib/db/db';
import { leases } from '@/lib/db/schema/ledger';
import { agents, runs, seats, teams, traffic } from '@/lib/db/schema/teams';
import { action, query } from '@/lib/owner/command';
import type { Context } from '@/lib/owner/context';
import { hires, nothing, ofTeam } from '@/lib/owner/fields';
import { blindRunIds } from '@/lib/owner/runs/blind-trial';
import { listRuns } from '@/lib/owner/runs/list';
import { agentView } from '@/lib/owner/runs/present';
import { isOnASide } from '@/lib/owner/runs/veil';
import type { TeamSummary, TeamView } from '@/lib/owner/views';
import { teamSchema, teamSummarySchema } from '@/lib/owner/views/team';
import { answerCard } from '@/lib/supervisor/cards/answers';
import { openCards } from '@/lib/supervisor/cards/cards';

const MOST_LISTED = 200;

/** The teams that ran most recently. One whose first plan was never approved has no members, and is left out. */
async function listTeams(db: Db, filter: SQL): Promise<TeamSummary[]> {
  const recent = db
    .select({ id: runs.teamId })
    .from(runs)
    .where(filter)
    .orderBy(desc(runs.createdAt))
    .limit(MOST_LISTED);
  const members = db.select({ count: count() }).from(agents).where(eq(agents.teamId, teams.id));
  const rows = await db
    .select({
      team: teams,
      memberCount: sql`(${members})`.mapWith(Number),
      spent: sum(leases.spent).mapWith(Number),
      lastRunId: sql<string>`(array_agg(${runs.id} order by ${runs.createdAt} desc))[1]`,
    })
    .from(teams)
    .innerJoin(runs, eq(runs.teamId, teams.id))
    .innerJoin(leases, eq(leases.id, runs.id))
    .where(inArray(teams.id, recent))
    .groupBy(teams.id)
    .orderBy(desc(max(runs.createdAt)));
  return rows.map(({ team, spent, ...counts }) => {
    const { id, name, project, hires, demo, allowedHosts } = team;
    const [spentUsd, createdAt] = [toUsd(spent), team.createdAt.toISOString()];
    return { id, name, project, hires, demo, allowedHosts, ...counts, spentUsd, createdAt };
  });
}

async function showTeam(context: Context, teamId: string): Promise<TeamView> {
  const { db } = context;
  const [team] = await listTeams(db, eq(runs.teamId, teamId));
  if (!team) throw notFound(`There is no team ${teamId}. List them with \`headcount teams\`.`);
  const members = await db
    .select({
      agent: agents,
      spent: sum(seats.spent).mapWith(Number),
      lastReport: sql<string | null>`(array_agg(${traffic.text} order by ${traffic.at} desc nulls last))[1]`,
    })
    .from(agents)
    .innerJoin(seats, eq(seats.agentId, agents.id))
    .leftJoin(traffic, and(eq(traffic.runId, seats.runId), eq(traffic.seq, seats.reportSeq)))
    .where(eq(agents.teamId, teamId))
    .groupBy(agents.id)
    .orderBy(agents.position);
  const isBlind = (await blindRunIds(context, teamId)).length > 0;
  return {
    ...team,
    members: members
      .filter(({ agent }) => !(isBlind && isOnASide(agent.handle)))
      .map(({ agent, spent, lastReport }) => ({ ...agentView(agent, spent), lastReport })),
    runs: await listRuns(db, MOST_LISTED, eq(runs.teamId, teamId)),
  };
}

export const teamCommands = {
  teams: query({
    about: 'The teams that ran most recently.',
    input: nothing,
    result: teamSummarySchema.array(),
    run: ({ db }) => listTeams(db, sql`${runs.approvedAt} is not null`),
  }),

  team: query({
    about: 'One team, with its members and runs.',
    input: ofTeam,
    result: teamSchema,
    run: (context, { teamId }) => showTeam(context, teamId),
  }),

  setHires: action({
    about: 'Switches a team’s hires between ask and auto. Auto approves those that wait.',
    input: ofTeam.extend({ hires }),
    result: teamSchema,
    run: async (context, { teamId, hires }) => {
      const { lastRunId } = await showTeam(context, teamId);
      await context.changes.change(lastRunId, (state) => {
        state.editTeam({ hires });
        if (hires === 'auto')
          for (const card of openCards(state, 'hire')) answerCard(state, card, { status: 'approved' });
      });
      return showTeam(context, teamId);
    },
  }),
};
