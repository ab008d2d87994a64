import { CircleStop, Flag, Play } from 'lucide-react';
import { resume, stop, wrapUp } from '@/app/actions';
import { Button } from '@/components/ui/button';
import { Field, Input } from '@/components/ui/field';
import { optionalTextOf } from '@/components/ui/form-data';
import { FormDialog } from '@/components/ui/form-dialog';
import { hasEnded } from '@/lib/core/words';
import type { CardKind } from '@/lib/supervisor/cards/card-detail';
import { ClosingReport } from './closing-report';
import type { RunProps } from './run-props';

/** True once the result is on offer, and while it is being merged. A slice has more to come. */
function isWorkOver({ status, cards, agents }: RunProps['run']): boolean {
  const offers = cards.filter(({ detail }) => detail.kind === 'merge' && !detail.assignmentId);
  const hasOffer = (state: 'open' | 'approved') => offers.some((card) => card.status === state);
  return (
    hasEnded(status) ||
    hasOffer('open') ||
    (hasOffer('approved') && agents.every((agent) => agent.status === 'idle'))
  );
}

export function RunControls({ run, onChanged }: RunProps) {
  const runId = run.id;
  const openCard = (kind: CardKind) => run.cards.find((card) => card.status === 'open' && card.kind === kind);
  if (isWorkOver(run)) return <ClosingReport runId={runId} />;
  return (
    <>
      {run.status === 'held' && (
        <FormDialog
          trigger={
            <Button>
              <Play /> Resume
            </Button>
          }
          title="Resume this run"
          description="The team goes on from where it was held."
          submitLabel="Resume"
          action={(data) => resume({ runId, addUsd: optionalTextOf(data, 'add') })}
          onDone={onChanged}
        >
          <Field label="Add to the cap ($)">
            <Input name="add" inputMode="decimal" defaultValue={openCard('budget')?.amountUsd ?? ''} />
          </Field>
        </FormDialog>
      )}
      {run.agents.length > 0 && !openCard('plan') && (
        <FormDialog
          trigger={
            <Button disabled={run.wrappingUp}>
              <Flag /> {run.wrappingUp ? 'Wrapping up' : 'Wrap up'}
            </Button>
          }
          title="Wrap up this run?"
          description="Every member finishes the piece in hand and commits, and you get a closing report."
          submitLabel="Wrap up"
          action={() => wrapUp({ runId })}
          onDone={onChanged}
        />
      )}
      <FormDialog
        trigger={
          <Button>
            <CircleStop /> Stop run
          </Button>
        }
        title="Stop this run?"
        description="Every turn and command ends now. Files and conversations are kept, and the team can be given a new job."
        submitLabel="Stop run"
        destructive
        action={() => stop({ runId })}
        onDone={onChanged}
      />
    </>
  );
}
