import { useState } from 'react';
import { replan } from '@/app/actions';
import { ForecastList } from '@/components/plan/forecast-list';
import { PlanReasons, PlanSummary } from '@/components/plan/plan-summary';
import { type ModelChoice, SteeringFields, toSteering, UNSTEERED } from '@/components/plan/steering-fields';
import { Button } from '@/components/ui/button';
import { ErrorMessage } from '@/components/ui/callout';
import { Disclosure } from '@/components/ui/disclosure';
import { Form, FormError, SubmitButton } from '@/components/ui/form';
import { formatShape } from '@/components/ui/format';
import { useAction } from '@/components/ui/use-action';
import type { Shape } from '@/lib/core/words';
import { CardFrame, type CardProps } from './card-frame';

export function PlanCard({
  detail: { plan },
  models,
  ...frame
}: CardProps<'plan'> & { models: ModelChoice[] }) {
  const { card, onDecided } = frame;
  const [pins, setPins] = useState(UNSTEERED);
  const switching = useAction();
  const switchTo = ({ pattern, model, width }: Shape) =>
    switching.run(() => replan({ cardId: card.id, pins: { pattern, model, width } }), onDecided);

  return (
    <CardFrame {...frame} approveLabel="Approve plan" amountLabel="Cap">
      <PlanSummary plan={plan} />
      <PlanReasons plan={plan} />
      <ForecastList
        plan={plan}
        renderSwitch={(forecast) => (
          <Button
            size="small"
            aria-label={`Switch to ${formatShape(forecast)}`}
            disabled={switching.pending}
            onClick={() => switchTo(forecast)}
          >
            Switch
          </Button>
        )}
      />
      <ErrorMessage>{switching.error}</ErrorMessage>
      <Disclosure summary="Pin something else">
        <Form
          action={() => replan({ cardId: card.id, pins: toSteering(pins) })}
          onDone={onDecided}
          className="flex flex-col gap-3"
        >
          <SteeringFields value={pins} onChange={setPins} models={models} />
          <FormError />
          <SubmitButton variant="secondary" className="self-start">
            Plan again
          </SubmitButton>
        </Form>
      </Disclosure>
    </CardFrame>
  );
}
