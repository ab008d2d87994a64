import { AddServerDialog } from '@/components/connections/add-server-dialog';
import { McpServers } from '@/components/connections/mcp-servers';
import { Webhook } from '@/components/connections/webhook';
import { Page, Section } from '@/components/ui/page';
import { requireOwner } from '@/lib/server/session';

export const metadata = { title: 'Connections' };

export default async function ConnectionsPage() {
  const owner = await requireOwner();
  const [{ webhook, mcpServers }, projects] = await Promise.all([owner.connections({}), owner.projects({})]);
  return (
    <Page title="Connections" description="Headcount and your other tools.">
      <Section
        title="Webhook"
        description="A signed notice when a card needs you or a run ends, retried for about nine hours."
      >
        <Webhook webhook={webhook} />
      </Section>
      <Section
        title="Tools for agents"
        description="MCP servers, by project. They act outside the sandbox, so each call needs a card until you mark its tool safe."
        actions={
          projects.length > 0 && <AddServerDialog projects={projects.map(({ id, name }) => ({ id, name }))} />
        }
      >
        <McpServers servers={mcpServers} />
      </Section>
    </Page>
  );
}
