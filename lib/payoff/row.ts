import { plural } from '@/lib/core/text';
import type { Effort, Shape } from '@/lib/core/words';

export const ANCHORS = ['referee', 'owner', 'audit', 'import'] as const;
export type Anchor = (typeof ANCHORS)[number];

/** `signed` is tests that an agent wrote and the owner signed. */
export const REFEREE_AUTHORS = ['owner', 'signed', 'agent', 'judge'] as const;
export type RefereeAuthor = (typeof REFEREE_AUTHORS)[number];

/** One checked attempt at one task by one shape. */
export interface PayoffRow {
  taskType: string;
  taskId: string;
  pattern: string;
  model: string;
  width: number | null;
  success: boolean;
  /** Null is unknown, never zero. */
  costUsd: number | null;
  effort?: Effort | null;
  capUsd?: number | null;
  /** The rungs that failed before it. A row with any is conditional: it saw only a hard task. */
  failedRungs?: Shape[];
  seconds?: number | null;
  /** What vouches for the outcome. */
  anchor?: Anchor;
  /** Who wrote the referee. Null when there was none, or it is not known. */
  refereeBy?: RefereeAuthor | null;
  /** The planner's chance of success for this attempt. */
  predicted?: number | null;
  /** Set on one row of a run. */
  planningUsd?: number | null;
  runId?: string | null;
  at?: Date | null;
  /** Set on rows that came from a file, whose run, if they name one, took place elsewhere. */
  imported?: true;
}

export const isConditional = (row: PayoffRow): boolean => Boolean(row.failedRungs?.length);

/** A command that an agent wrote, or a judge's pick, is on record, but teaches nothing until the owner has had a say. */
export const isVouchedFor = ({ anchor, refereeBy }: PayoffRow): boolean =>
  anchor === 'owner' || anchor === 'audit' || (refereeBy !== 'agent' && refereeBy !== 'judge');

export const describeUnvouched = (count: number): string =>
  `Left out: ${plural(count, 'row')} decided by an agent’s own command or by a judge. The export has ${count === 1 ? 'it' : 'them'}.`;
