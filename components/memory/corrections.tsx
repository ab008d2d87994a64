'use client';

import { useRouter } from 'next/navigation';
import { answerCorrection } from '@/app/actions';
import { ForOwners } from '@/components/access/role';
import { Button } from '@/components/ui/button';
import { ErrorMessage } from '@/components/ui/callout';
import { Panel, Section } from '@/components/ui/page';
import { useAction } from '@/components/ui/use-action';
import type { Correction } from '@/lib/memory/view';
import { Cites } from './fact-summary';

function Proposed({ correction: { id, old, text, cites } }: { correction: Correction }) {
  const { run, pending, error } = useAction();
  const { refresh } = useRouter();
  const answer = (approved: boolean) => run(() => answerCorrection({ correctionId: id, approved }), refresh);
  return (
    <Panel className="wrap-anywhere flex flex-col gap-2 px-4 py-3">
      <p className="text-muted">Memory says: {old}</p>
      <p>It would say instead: {text}</p>
      <ErrorMessage>{error}</ErrorMessage>
      <div className="flex flex-wrap items-center gap-2">
        <ForOwners>
          <Button variant="primary" size="small" disabled={pending} onClick={() => answer(true)}>
            Accept
          </Button>
          <Button size="small" disabled={pending} onClick={() => answer(false)}>
            Reject
          </Button>
        </ForOwners>
        <Cites cites={cites} />
      </div>
    </Panel>
  );
}

export function Corrections({ corrections }: { corrections: Correction[] }) {
  if (corrections.length === 0) return null;
  return (
    <Section
      title="Corrections"
      description="A team says that these facts are false. They stand until you agree."
    >
      {corrections.map((correction) => (
        <Proposed key={correction.id} correction={correction} />
      ))}
    </Section>
  );
}
