import Link from 'next/link';
import { type QueryProps, queryOf } from '@/app/query';
import { OwnersOnly } from '@/components/access/owners-only';
import { NewRunForm } from '@/components/new-run/new-run-form';
import { SandboxWarning } from '@/components/settings/sandbox-warning';
import { Callout } from '@/components/ui/callout';
import { Page } from '@/components/ui/page';
import { requireActor, requireOwner } from '@/lib/server/session';

export const metadata = { title: 'New run' };

export default async function NewRunPage(props: QueryProps) {
  if ((await requireActor()).role !== 'owner') return <OwnersOnly title="New run" />;
  const owner = await requireOwner();
  const [{ project }, projects, settings] = await Promise.all([
    queryOf(props),
    owner.projects({}),
    owner.settings({}),
  ]);
  const [only] = projects.length === 1 ? projects : [];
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
        firstProject={project === undefined ? only : projects.find(({ id }) => id === project)}
        models={settings.catalog}
        careValues={settings.careValues}
      />
    </Page>
  );
}
