import { HEADCOUNT, OWNER, type PatternName } from '@/lib/core/words';
import type { PayoffRow } from '@/lib/payoff/row';
import type { Interval } from '@/lib/payoff/statistics';
import type { Forecast } from '@/lib/planner/types';

export const PATTERN_LABELS: Record<PatternName, string> = {
  solo: 'Solo',
  ceo: 'CEO decides',
  committee: 'Committee',
  vote: 'Vote',
  market: 'Market',
  rotation: 'Rotation',
  manager: 'Manager',
  review: 'Review pair',
  crew: 'Crew',
  acceptance: 'Acceptance',
  trial: 'Trial',
  calibration: 'Calibration',
};

export const formatPercent = (fraction: number): string => `${Math.round(fraction * 100)}%`;

export const formatRange = ({ low, high }: Pick<Interval, 'low' | 'high'>): string =>
  `${Math.round(low * 100)}–${formatPercent(high)}`;

/** "claude-sonnet-5-6" reads "Sonnet 5.6". Any other id is shown as it is. */
export function formatModel(id: string): string {
  const [, initial, rest, version] = /^claude-([a-z])([a-z]+)-(\d+(?:-\d)?)$/.exec(id) ?? [];
  return initial && version ? `${initial.toUpperCase()}${rest} ${version.replace('-', '.')}` : id;
}

const patternLabels = new Map(Object.entries(PATTERN_LABELS));

type RowShape = Pick<PayoffRow, 'pattern' | 'model' | 'width'>;

/** An imported row may lack a width, or name a pattern that Headcount does not run. */
export const patternAndWidth = ({ pattern, width }: RowShape): string =>
  `${patternLabels.get(pattern) ?? pattern}${width && width > 1 ? ` ×${width}` : ''}`;

export const formatShape = (shape: RowShape): string =>
  `${patternAndWidth(shape)} · ${formatModel(shape.model)}`;

/** A shape, or all the rungs of a ladder that starts with it. */
export const formatForecast = (forecast: Forecast): string =>
  [formatShape(forecast), ...forecast.ladder.slice(1).map(({ model }) => formatModel(model))].join(' → ');

/** One end of a Traffic line. */
export const formatParty = (name: string): string =>
  name === OWNER ? 'you' : name === HEADCOUNT ? 'Headcount' : `@${name}`;

export const shortCommit = (commit: string): string => commit.slice(0, 7);
