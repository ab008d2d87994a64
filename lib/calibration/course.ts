import { median } from 'simple-statistics';
import { shapeKey } from '@/lib/planner/shapes';
import { raceAt } from './advice';
import type { Calibration, Progress, Score } from './types';

/** The attempts that are still worth their money, task by task. */
export function attemptsLeft(calibration: Calibration, scores: Score[]) {
  const { care, tasks, entrants, known } = calibration;
  const runners = entrants.filter(({ capUsd }) => capUsd !== null).map(({ shape }) => shapeKey(shape));
  return raceAt(care, calibration, [...known, ...scores]).remaining(
    tasks.map(({ id }) => id),
    (shape) => runners.includes(shape),
  );
}

/** The counts are upper bounds, since the race may be decided sooner. */
export function describeProgress(calibration: Calibration, { scores, began }: Progress): string {
  const left = attemptsLeft(calibration, scores).length;
  const done = Math.max(0, began.length - 1);
  // The median, so that the hours for which a run was held are not taken for its pace.
  const gaps = began.slice(1).map((time, index) => time - (began[index] ?? time));
  const minutes = gaps.length > 0 && Math.ceil((median(gaps) * left) / 60_000);
  return `Task ${done + 1} of at most ${done + Math.max(1, left)}${minutes ? `, up to ${minutes} min left` : ''}`;
}
