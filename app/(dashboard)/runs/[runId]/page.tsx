import { orNotFound } from '@/app/owner-action';
import { RunScreen } from '@/components/run/run-screen';
import { Interactive } from '@/components/ui/interactive';
import { requireOwner } from '@/lib/server/session';

export const metadata = { title: 'Run' };

export default async function RunPage({ params }: { params: Promise<{ runId: string }> }) {
  const owner = await requireOwner();
  const [run, { catalog }] = await Promise.all([
    owner.run(await params).catch(orNotFound),
    owner.settings({}),
  ]);
  return (
    <Interactive>
      <RunScreen key={run.id} initial={run} models={catalog} />
    </Interactive>
  );
}
