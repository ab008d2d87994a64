import clsx from 'clsx';
import type { ReactNode } from 'react';
import { Badge } from '@/components/ui/badge';
import { Labelled } from '@/components/ui/facts';
import { formatForecast } from '@/components/ui/format';
import { Rate } from '@/components/ui/rate';
import { formatUsd } from '@/lib/core/money';
import type { Forecast, Plan } from '@/lib/planner/types';
import { ChanceBar } from './chance-bar';
import { formatEvidence } from './plan-summary';

interface ForecastListProps {
  plan: Plan;
  /** A control beside each forecast but the pick. */
  renderSwitch?: (forecast: Forecast) => ReactNode;
}

/** The pick beside solo and the runners-up. */
export function ForecastList({ plan, renderSwitch }: ForecastListProps) {
  const forecasts = [plan, ...(plan.solo ? [plan.solo] : []), ...plan.runnersUp];
  return (
    <Labelled label="Shapes, with their chance of success and expected cost">
      <ul aria-label="Shapes compared" className="@container divide-y overflow-hidden rounded-md border">
        {forecasts.map((forecast) => (
          <li
            key={formatForecast(forecast)}
            className={clsx(
              'flex flex-wrap items-start gap-x-4 gap-y-2 px-3 py-2',
              forecast === plan && 'bg-accent/5',
            )}
          >
            <div className="min-w-0 flex-1 basis-full @xl:basis-0">
              <p className="flex flex-wrap items-center gap-x-2 font-medium">
                {formatForecast(forecast)}
                {forecast === plan && <Badge tone="accent">Pick</Badge>}
                {forecast === plan.solo && <Badge>Best solo</Badge>}
              </p>
              {forecast !== plan && <p className="text-muted text-xs">{forecast.why}</p>}
            </div>
            <div className="w-28">
              <Rate rate={forecast.chance} />
              <ChanceBar chance={forecast.chance} />
            </div>
            <div className="w-16 text-right">
              {formatUsd(forecast.expectedCostUsd)}
              <p className="whitespace-nowrap text-muted text-xs">{formatEvidence(forecast.rows)}</p>
            </div>
            {renderSwitch && (
              <div className="ml-auto flex w-16 justify-end">
                {forecast !== plan && renderSwitch(forecast)}
              </div>
            )}
          </li>
        ))}
      </ul>
    </Labelled>
  );
}
