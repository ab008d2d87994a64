import { ForOwners } from '@/components/access/role';
import { NewModelNotice } from '@/components/calibration/new-model-notice';
import { CareForm } from '@/components/settings/care-form';
import { Catalog } from '@/components/settings/catalog';
import { KeyForm } from '@/components/settings/key-form';
import { RoutingForm } from '@/components/settings/routing-form';
import { SandboxWarning } from '@/components/settings/sandbox-warning';
import { SearchService } from '@/components/settings/search-service';
import { Facts } from '@/components/ui/facts';
import { Page, Panel, Section } from '@/components/ui/page';
import { requireOwner } from '@/lib/server/session';

export const metadata = { title: 'Settings' };

const KEY_STATES = {
  environment: 'Using the key in ANTHROPIC_API_KEY.',
  settings: 'Using the key saved here.',
  none: 'No key yet, so only the demo can run.',
};

export default async function SettingsPage() {
  const owner = await requireOwner();
  const { keySource, catalog, careValues, search, sandbox, database } = await owner.settings({});
  const routes = await owner.crewRouting({});
  return (
    <Page title="Settings">
      <Section title="API key" description="It is never shown, logged or given to an agent.">
        <Panel className="flex flex-col gap-2 p-4">
          <p role="status">{KEY_STATES[keySource ?? 'none']}</p>
          <ForOwners>
            <KeyForm keySource={keySource} />
          </ForOwners>
        </Panel>
      </Section>
      <Catalog catalog={catalog} />
      <NewModelNotice calibrations={await owner.calibrations({})} />
      <Section
        title="Care"
        description="What one success is worth to you. The planner pays more for a better chance only while it is worth it."
      >
        <Panel className="p-4">
          <CareForm careValues={careValues} />
        </Panel>
      </Section>
      <Section
        title="Crew"
        description="Each role’s model, by the cost of a miss. No budget changes it, and the lead runs on the plan’s model."
      >
        <Panel className="p-4">
          <RoutingForm routes={routes} catalog={catalog} />
        </Panel>
      </Section>
      <SearchService search={search} />
      <Section title="This machine">
        <SandboxWarning sandbox={sandbox} />
        <Panel className="p-4">
          <Facts
            facts={{
              Sandbox: sandbox.works ? 'Working: agents are confined' : 'Not working',
              Database: database === 'embedded' ? 'Embedded' : 'Postgres server',
            }}
          />
        </Panel>
      </Section>
    </Page>
  );
}
