import { mean } from 'simple-statistics';
import { groupBy } from './group';
import { MIN_TASKS } from './limits';
import type { PayoffRow } from './row';
import { successesIn } from './shapes';
import { type Sources, sourcesOf } from './sources';
import { type Interval, wilson } from './statistics';

/** The attempts that the planner gave a like chance, and how they went. */
export interface CalibrationBand {
  from: number;
  to: number;
  rows: number;
  predicted: number;
  actual: Interval;
  verdict: 'on-target' | 'too-hopeful' | 'too-wary' | 'not-enough-evidence';
  sources: Sources;
}

const BANDS = 5;

const hasPrediction = (row: PayoffRow): row is PayoffRow & { predicted: number } =>
  typeof row.predicted === 'number';

function verdictOn(predicted: number, actual: Interval): CalibrationBand['verdict'] {
  if (predicted > actual.high) return 'too-hopeful';
  return predicted < actual.low ? 'too-wary' : 'on-target';
}

/** Later rungs count too, because the planner knew of the failures before them when it gave the chance. */
export function predictedAgainstActual(rows: PayoffRow[]): CalibrationBand[] {
  const bands = groupBy(rows.filter(hasPrediction), (row) =>
    Math.min(BANDS - 1, Math.floor(row.predicted * BANDS)),
  );
  return [...bands]
    .sort(([a], [b]) => a - b)
    .map(([band, attempts]) => {
      const predicted = mean(attempts.map((row) => row.predicted));
      const actual = wilson(successesIn(attempts), attempts.length);
      return {
        from: band / BANDS,
        to: (band + 1) / BANDS,
        rows: attempts.length,
        predicted,
        actual,
        verdict: attempts.length < MIN_TASKS ? 'not-enough-evidence' : verdictOn(predicted, actual),
        sources: sourcesOf(attempts),
      };
    });
}
