import type { Command } from 'commander';
import { call } from '@/lib/cli/client';
import { print } from '@/lib/cli/output';
import { table } from '@/lib/cli/views/layout';
import { formatUsd } from '@/lib/core/money';
import { oneLine } from '@/lib/core/text';
import type { TeamSummary } from '@/lib/owner/views';

const describeTeams = (teams: TeamSummary[]): string =>
  teams.length === 0
    ? 'No teams yet. Each `headcount run` starts one.'
    : table(
        ['TEAM', 'MEMBERS', 'SPENT', 'HIRES', 'LAST RUN', 'NAME'],
        teams.map((team) => [
          team.id,
          String(team.memberCount),
          formatUsd(team.spentUsd),
          team.hires,
          team.lastRunId,
          `${team.demo ? '(scripted) ' : ''}${oneLine(team.name, 50)}`,
        ]),
      );

export function addTeamCommands(program: Command): void {
  program
    .command('teams')
    .description('list teams')
    .action(async () => print(await call('teams', {}), describeTeams));

  program
    .command('hires <team> <ask|auto>')
    .description("set whether a team's hires need a card")
    .action(async (teamId: string, hires: string) => {
      print(await call('setHires', { teamId, hires }), (team) => describeTeams([team]));
    });
}
