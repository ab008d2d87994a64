import { cache } from 'react';
import { orNotFound } from '@/app/owner-action';
import { RunScreen } from '@/components/run/run-screen';
import { Interactive } from '@/components/ui/interactive';
import { oneLine } from '@/lib/core/text';
import { requireOwner } from '@/lib/server/session';

interface RunPageProps {
  params: Promise<{ runId: string }>;
}

const loadRun = cache(async (runId: string) => (await requireOwner()).run({ runId }).catch(orNotFound));

export async function generateMetadata({ params }: RunPageProps) {
  return { title: oneLine((await loadRun((await params).runId)).need, 60) };
}

export default async function RunPage({ params }: RunPageProps) {
  const owner = await requireOwner();
  const [run, { catalog }] = await Promise.all([loadRun((await params).runId), owner.settings({})]);
  return (
    <Interactive>
      <RunScreen key={run.id} initial={run} models={catalog} />
    </Interactive>
  );
}
