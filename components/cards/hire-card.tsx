import { ForecastList } from '@/components/plan/forecast-list';
import { PlanReasons, PlanSummary } from '@/components/plan/plan-summary';
import { Disclosure } from '@/components/ui/disclosure';
import { Labelled } from '@/components/ui/facts';
import { FoldedText } from '@/components/ui/folded-text';
import { CardFrame } from './card-frame';
import type { CardProps } from './card-props';

export function HireCard({ detail: { handle, need, plan }, ...frame }: CardProps<'hire'>) {
  return (
    <CardFrame {...frame} approveLabel="Approve hire">
      {!frame.card.title.includes(need) && (
        <Labelled label={`The job for @${handle}`}>
          <FoldedText text={need} />
        </Labelled>
      )}
      <PlanSummary plan={plan} />
      <Disclosure summary="Why this shape">
        <div className="flex flex-col gap-3">
          <PlanReasons plan={plan} />
          <ForecastList plan={plan} />
        </div>
      </Disclosure>
    </CardFrame>
  );
}
