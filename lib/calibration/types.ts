import type { Care, Shape } from '@/lib/core/words';
import type { Referee } from '@/lib/verify/types';

/** A manager or a crew decides its own shape as it goes, so it would not be one thing to measure. */
export const RACING_PATTERNS = ['solo', 'ceo', 'committee', 'vote', 'market', 'rotation', 'review'] as const;

/** A past commit as a job for an agent. */
export interface Task {
  /** Changes with the need, so that results for an earlier wording are not mixed in. */
  id: string;
  commit: string;
  parent: string;
  need: string;
  /** The referee's files that the commit changed. */
  tests: string[];
}

/** What one shape made of one task. */
export interface Score {
  task: string;
  /** Its `shapeKey`. */
  shape: string;
  /** Null when the attempt says nothing of the shape, because the owner or the provider cut it short. */
  success: boolean | null;
  costUsd: number;
}

export interface Entrant {
  shape: Shape;
  label: string;
  /** The most that one attempt may spend. Null: its earlier scores are compared with, and it does not run. */
  capUsd: number | null;
}

/** All that a calibration run is told. */
export interface Calibration {
  /** The care whose answer the money is spent on, and what a success is worth at each. */
  care: Care;
  careValues: Record<Care, number>;
  referee: Referee;
  tasks: Task[];
  entrants: Entrant[];
  /** From earlier calibrations. No attempt is paid for twice. */
  known: Score[];
  /** The models that could have been entered, so that one added later is noticed. */
  catalog: string[];
}

/** A calibration run's state. */
export interface Progress {
  scores: Score[];
  /** The task in hand, and the attempts at it that are still out. */
  task: string | null;
  out: { handle: string; shape: string }[];
  /** When each task began, in milliseconds. */
  began: number[];
}
