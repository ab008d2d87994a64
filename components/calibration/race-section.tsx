'use client';

import { useRouter } from 'next/navigation';
import { calibrate } from '@/app/actions';
import { ForOwners } from '@/components/access/role';
import { CardStack } from '@/components/cards/card-stack';
import { Callout } from '@/components/ui/callout';
import { Form, FormError, SubmitButton } from '@/components/ui/form';
import { LinkButton } from '@/components/ui/link-button';
import { Panel, Section } from '@/components/ui/page';
import { Status } from '@/components/ui/status';
import { hasEnded } from '@/lib/core/words';
import type { CalibrationView } from '@/lib/owner/calibration-view';
import type { CardView } from '@/lib/owner/views';
import { RaceForm } from './race-form';

export function RaceSection({
  view: { repository: repo, run, models },
  cards,
}: {
  view: CalibrationView;
  cards: CardView[];
}) {
  const { refresh } = useRouter();
  const isLive = run !== null && !hasEnded(run.status);
  return (
    <Section
      title="Race"
      description="Shapes try the same tasks. One that is clearly beaten is dropped, and the race stops when the answer is clear."
      actions={
        run && (
          <LinkButton href={`/runs/${run.id}`}>{isLive ? 'Open the run' : 'Open the last run'}</LinkButton>
        )
      }
    >
      {isLive ? (
        <>
          <Panel role="status" className="flex flex-wrap gap-x-4 p-4">
            <Status status={run.status} />
            {run.progress}
          </Panel>
          <CardStack cards={cards} models={models} onDecided={refresh} />
        </>
      ) : (
        <ForOwners>
          {models
            .filter(({ isNew }) => isNew)
            .map(({ id, label }) => (
              <Callout key={id}>
                <Form
                  action={() => calibrate({ repo, care: run?.care, shapes: [{ model: id }] })}
                  onDone={refresh}
                  className="flex flex-wrap items-center justify-between gap-2"
                >
                  {label} is new. It can try the saved tasks alone, and be set against what the others scored.
                  <SubmitButton size="small">Rerun on {label}</SubmitButton>
                  <FormError />
                </Form>
              </Callout>
            ))}
          <RaceForm repo={repo} models={models} care={run?.care ?? 'medium'} />
        </ForOwners>
      )}
    </Section>
  );
}
