import { useState } from 'react';
import { replan } from '@/app/actions';
import { useIsOwner } from '@/components/access/role';
import { ForecastList } from '@/components/plan/forecast-list';
import { PlanReasons, PlanSummary } from '@/components/plan/plan-summary';
import { type ModelChoice, SteeringFields, toSteering, UNSTEERED } from '@/components/plan/steering-fields';
import { Button } from '@/components/ui/button';
import { ErrorMessage } from '@/components/ui/callout';
import { Disclosure } from '@/components/ui/disclosure';
import { Labelled } from '@/components/ui/facts';
import { Form, FormError, SubmitButton } from '@/components/ui/form';
import { formatForecast } from '@/components/ui/format';
import { useAction } from '@/components/ui/use-action';
import type { Forecast, Plan } from '@/lib/planner/types';
import type { Extra } from '@/lib/supervisor/cards/card-detail';
import { CardFrame } from './card-frame';
import type { CardProps, Decidable } from './card-props';
import { Extras } from './extras';

function Alternatives({ card, onDecided, plan, models }: Decidable & { plan: Plan; models: ModelChoice[] }) {
  const [typed, setTyped] = useState(UNSTEERED);
  const switching = useAction();
  function switchTo({ pattern, model, width, ladder }: Forecast) {
    // Pinning a ladder's first model would leave it no other rung.
    const shape = ladder.length > 1 ? { pattern } : { pattern, model, width: String(width) };
    const pins = toSteering({ ...UNSTEERED, ...shape });
    switching.run(() => replan({ cardId: card.id, pins }), onDecided);
  }

  return (
    <>
      <ForecastList
        plan={plan}
        renderSwitch={(forecast) => (
          <Button
            size="small"
            aria-label={`Switch to ${formatForecast(forecast)}`}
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
          action={() => replan({ cardId: card.id, pins: toSteering(typed) })}
          onDone={onDecided}
          className="flex flex-col gap-3"
        >
          <SteeringFields value={typed} onChange={setTyped} models={models} />
          <FormError />
          <SubmitButton variant="secondary" className="self-start">
            Plan again
          </SubmitButton>
        </Form>
      </Disclosure>
    </>
  );
}

export function PlanCard({
  detail: { plan, extras },
  models,
  ...frame
}: CardProps<'plan'> & { models: ModelChoice[] }) {
  const [extra, setExtra] = useState<Extra>();
  const isOwner = useIsOwner();
  return (
    <CardFrame
      {...frame}
      approveLabel="Approve plan"
      amountLabel="Cap"
      answer={extra?.pattern}
      addedUsd={extra?.extraUsd}
    >
      <PlanSummary plan={plan} />
      <PlanReasons plan={plan} />
      {extras.length > 0 && (
        <Labelled label="Extras">
          <Extras extras={extras} chosen={extra} onChange={setExtra} />
        </Labelled>
      )}
      {/* The demo's script plays only the shape that it was written for. */}
      {frame.card.demo || !isOwner ? (
        <ForecastList plan={plan} />
      ) : (
        <Alternatives {...frame} plan={plan} models={models} />
      )}
    </CardFrame>
  );
}
