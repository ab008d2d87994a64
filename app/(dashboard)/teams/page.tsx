import Link from 'next/link';
import { ForOwners } from '@/components/access/role';
import { RefreshOnChange } from '@/components/shell/refresh-on-change';
import { ScriptedBadge } from '@/components/ui/badge';
import { LinkButton } from '@/components/ui/link-button';
import { EmptyState, Page } from '@/components/ui/page';
import { Table, Td, Th } from '@/components/ui/table';
import { Time } from '@/components/ui/time';
import { formatUsd } from '@/lib/core/money';
import type { TeamSummary } from '@/lib/owner/views';
import { requireOwner } from '@/lib/server/session';

export const metadata = { title: 'Teams' };

function TeamRow({ team }: { team: TeamSummary }) {
  return (
    <tr className="relative hover:bg-subtle/60">
      <Td className="max-w-0">
        <Link
          href={`/teams/${team.id}`}
          prefetch={false}
          className="wrap-anywhere line-clamp-2 font-medium sm:line-clamp-1 after:absolute after:inset-0"
        >
          {team.name}
        </Link>
        <p className="flex items-center gap-2 text-muted text-xs">
          {team.demo && <ScriptedBadge />}
          <span className="truncate">
            {team.project ?? 'No project'}
            {team.hires === 'auto' && ' · hires without asking'}
          </span>
        </p>
      </Td>
      <Td numeric>{team.memberCount}</Td>
      <Td numeric>{formatUsd(team.spentUsd)}</Td>
      <Td numeric className="min-w-32 text-muted max-sm:hidden">
        <Time at={team.createdAt} />
      </Td>
    </tr>
  );
}

export default async function TeamsPage() {
  const owner = await requireOwner();
  const teams = await owner.teams({});
  return (
    <Page
      title="Teams"
      description="A team outlives its run. Give any member its next job, with all it has learned."
    >
      <RefreshOnChange />
      {teams.length === 0 ? (
        <EmptyState
          title="No teams yet"
          actions={
            <ForOwners>
              <LinkButton href="/runs/new" variant="primary">
                Start a run
              </LinkButton>
            </ForOwners>
          }
        >
          Your first run forms your first team.
        </EmptyState>
      ) : (
        <Table aria-label="Teams">
          <thead>
            <tr>
              <Th className="w-full">Team</Th>
              <Th numeric>Members</Th>
              <Th numeric>Spent</Th>
              <Th numeric className="max-sm:hidden">
                Formed
              </Th>
            </tr>
          </thead>
          <tbody>
            {teams.map((team) => (
              <TeamRow key={team.id} team={team} />
            ))}
          </tbody>
        </Table>
      )}
    </Page>
  );
}
