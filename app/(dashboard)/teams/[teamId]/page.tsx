import { orNotFound } from '@/app/owner-action';
import { ForOwners } from '@/components/access/role';
import { RunsTable } from '@/components/run/runs-table';
import { RefreshOnChange } from '@/components/shell/refresh-on-change';
import { HIRES_MEANING } from '@/components/teams/hires';
import { HiresSwitch } from '@/components/teams/hires-switch';
import { Members } from '@/components/teams/members';
import { ScriptedBadge } from '@/components/ui/badge';
import { Facts } from '@/components/ui/facts';
import { Page, Panel, Section } from '@/components/ui/page';
import { formatUsd } from '@/lib/core/money';
import { hasEnded } from '@/lib/core/words';
import { requireOwner } from '@/lib/server/session';

export const metadata = { title: 'Team' };

export default async function TeamPage({ params }: { params: Promise<{ teamId: string }> }) {
  const owner = await requireOwner();
  const team = await owner.team(await params).catch(orNotFound);
  return (
    <Page title={team.name} actions={team.demo && <ScriptedBadge />}>
      <RefreshOnChange />
      <Panel className="flex flex-wrap items-center justify-between gap-4 px-4 py-3">
        <Facts
          facts={{
            Project: team.project ?? 'None',
            Members: team.memberCount,
            'Lifetime spend': formatUsd(team.spentUsd),
            'Hosts it may read': team.allowedHosts.join(', ') || 'None',
          }}
        />
        <ForOwners otherwise={<Facts facts={{ Hires: HIRES_MEANING[team.hires] }} />}>
          <HiresSwitch teamId={team.id} hires={team.hires} />
        </ForOwners>
      </Panel>
      <Members
        members={team.members}
        runId={team.lastRunId}
        runHasEnded={team.runs.every((run) => hasEnded(run.status))}
      />
      <Section title="Runs">
        <RunsTable runs={team.runs} />
      </Section>
    </Page>
  );
}
