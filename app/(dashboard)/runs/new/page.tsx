import Link from 'next/link';
import { NewRunForm } from '@/components/new-run/new-run-form';
import { SandboxWarning } from '@/components/settings/sandbox-warning';
import { Callout } from '@/components/ui/callout';
import { Page } from '@/components/ui/page';
import { requireOwner } from '@/lib/server/session';

export const metadata = { title: 'New run' };

export default async function NewRunPage({ searchParams }: { searchParams: Promise<{ project?: string }> }) {
  const owner = await requireOwner();
  const [{ project }, projects, settings] = await Promise.all([
    searchParams,
    owner.projects({}),
    owner.settings({}),
  ]);
  return (
    <Page title="New run">
      <SandboxWarning sandbox={settings.sandbox} />
      {settings.keySource === null && (
        <Callout tone="warn">
          Claude models need an API key.{' '}
          <Link href="/settings" className="link">
            Add one under Settings
          </Link>
          .
        </Callout>
      )}
      <NewRunForm
        projects={projects}
        firstProject={projects.find(({ id }) => id === project)}
        models={settings.catalog}
        careValues={settings.careValues}
      />
    </Page>
  );
}
